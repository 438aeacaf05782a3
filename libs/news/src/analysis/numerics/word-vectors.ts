import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { modelPath } from './weights-file.js';

export const DIMENSIONS = 100;
/** Each word belongs to one k-means cluster at each of these sizes, coarse to fine. */
export const CLUSTER_COUNTS = [64, 256, 1024] as const;
/** A row holds a unit vector as signed bytes, then its clusters as little-endian 16-bit numbers. */
export const ROW_BYTES = DIMENSIONS + 2 * CLUSTER_COUNTS.length;
/** A byte of a row is the vector's component times this. */
export const VECTOR_SCALE = 200;
export const VECTORS_FILE = 'word-vectors.bin.gz';

/** GloVe vectors of the commonest English words. A word's rank, 0 for the commonest, is its row. */
export class WordVectors {
  private readonly ranks = new Map<string, number>();
  private readonly rows: Int8Array;

  /** The file is one line of words, separated by spaces, and then their rows. */
  constructor(file: Uint8Array) {
    const bytes = gunzipSync(file);
    const lineEnd = bytes.indexOf('\n');
    const words = bytes.toString('utf8', 0, lineEnd).split(' ');
    words.forEach((word, rank) => this.ranks.set(word, rank));
    this.rows = new Int8Array(bytes.buffer, bytes.byteOffset + lineEnd + 1, words.length * ROW_BYTES);
  }

  rankOf(lowerCaseWord: string): number | undefined {
    return this.ranks.get(lowerCaseWord);
  }

  clusterOf(rank: number, level: number): number {
    const at = rank * ROW_BYTES + DIMENSIONS + 2 * level;
    return (this.rows[at]! & 0xff) | (this.rows[at + 1]! << 8);
  }

  /** Adds `weight` times the word's unit vector to `sum`, from `offset` on. */
  addTo(sum: Float32Array, rank: number, weight = 1, offset = 0): void {
    const start = rank * ROW_BYTES;
    const scale = weight / VECTOR_SCALE;
    for (let i = 0; i < DIMENSIONS; i++) sum[offset + i]! += this.rows[start + i]! * scale;
  }
}

let bundled: WordVectors | undefined;

export function bundledWordVectors(): WordVectors {
  return (bundled ??= new WordVectors(readFileSync(modelPath(VECTORS_FILE))));
}
