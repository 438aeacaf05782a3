import iconv from 'iconv-lite';
import { isUtf8 } from 'node:buffer';

const DECLARATION_SEARCH_BYTES = 16 * 1024;
const DECLARATION =
  /<(?:\?xml[^<>]{0,100}?encoding|meta[^<>]{0,200}?charset)\s{0,5}=\s{0,5}["']?\s{0,5}([\w:.-]{1,40})/i;
const BYTE_ORDER_MARKS = Object.entries({
  fffe0000: 'utf-32le',
  '0000feff': 'utf-32be',
  efbbbf: 'utf-8',
  fffe: 'utf-16le',
  feff: 'utf-16be',
});

function unmarkedUtf16(bytes: Buffer): string | undefined {
  const pairs = Math.min(bytes.length >> 1, 200);
  const zeros = [0, 0];
  for (let at = 0; at < 2 * pairs; at++) if (bytes[at] === 0) zeros[at % 2]!++;
  if (zeros[1]! > pairs / 2 && zeros[0]! < pairs / 4) return 'utf-16le';
  return zeros[0]! > pairs / 2 && zeros[1]! < pairs / 4 ? 'utf-16be' : undefined;
}

/** Browsers read Latin-1 and ASCII as windows-1252, and publishers rely on it. */
function legacyEncoding(label: string | undefined): string | undefined {
  if (!label || /^(?:utf|ucs|unicode|base64|hex|binary)/i.test(label)) return undefined;
  if (/^(?:iso[-_]?8859[-_]?1|latin-?1|(?:us-)?ascii)$/i.test(label)) return 'windows-1252';
  return iconv.encodingExists(label) ? label : undefined;
}

/** UTF-8 with a few stray bytes is still UTF-8: legacy text almost never forms a valid sequence. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString('utf8');
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -4 : 1;
  }
  return balance > 0;
}

/** The Unicode encoding that the first bytes prove, if any. */
export function evidentEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  return BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark))?.[1] ?? unmarkedUtf16(bytes);
}

function detectEncoding(bytes: Buffer, contentType: string | undefined): string {
  const certain = evidentEncoding(bytes);
  if (certain) return certain;
  // Valid UTF-8 is believed over any label, since labels outlive conversions.
  if (isUtf8(bytes)) return 'utf-8';
  return (
    legacyEncoding(/charset\s{0,5}=\s{0,5}["']?([\w:.-]{1,40})/i.exec(contentType ?? '')?.[1]) ??
    legacyEncoding(DECLARATION.exec(bytes.toString('latin1', 0, DECLARATION_SEARCH_BYTES))?.[1]) ??
    (isMostlyUtf8(bytes) ? 'utf-8' : 'windows-1252')
  );
}

/** Decodes a page, feed or list by its byte-order mark, its bytes, its Content-Type or its own declaration. */
export function decodeText(input: Uint8Array, contentType?: string): string {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const encoding = detectEncoding(bytes, contentType);
  const text = encoding === 'utf-8' ? bytes.toString('utf8') : iconv.decode(bytes, encoding);
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}
