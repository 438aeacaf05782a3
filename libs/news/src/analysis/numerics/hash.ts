/** Spreads the bits of a 32-bit number (MurmurHash3's finaliser). */
export function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** FNV-1a, scrambled. Stored weights and fingerprints depend on it, so it must never change. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return scramble(hash);
}

/** The hash of an ordered pair of hashes. */
export function hashPair(first: number, second: number): number {
  return scramble(Math.imul(first, 0x9e3779b1) + second);
}
