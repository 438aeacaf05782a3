import { HttpError } from './http-error.js';

export type Chunks = AsyncIterable<Buffer>;

export function tooLarge(what: string, limitBytes: number): HttpError {
  return new HttpError('too-large', `${what} is over the limit of ${limitBytes} bytes`);
}

export async function* bounded(chunks: Chunks, maxBytes: number, what: string): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > maxBytes) throw tooLarge(what, maxBytes);
    yield chunk;
  }
}

export async function readAll(chunks: Chunks): Promise<Buffer> {
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return Buffer.concat(parts);
}

/** Chunks whose start can be looked at before they are read. Leaving a loop over it does not close the source. */
export class ChunkReader implements Chunks {
  private readonly source: AsyncIterator<Buffer>;
  private ahead: Buffer = Buffer.alloc(0);
  private pulled = 0;

  constructor(chunks: Chunks) {
    this.source = chunks[Symbol.asyncIterator]();
  }

  /** How many bytes have been read. */
  get position(): number {
    return this.pulled - this.ahead.length;
  }

  /** At least the next `length` bytes, or all that are left. */
  async peek(length: number): Promise<Buffer> {
    const parts = this.ahead.length > 0 ? [this.ahead] : [];
    for (let size = this.ahead.length; size < length; size += parts.at(-1)!.length) {
      const next = await this.source.next();
      if (next.done) break;
      parts.push(next.value);
      this.pulled += next.value.length;
    }
    return (this.ahead = parts.length === 1 ? parts[0]! : Buffer.concat(parts));
  }

  async skip(length: number): Promise<void> {
    this.ahead = (await this.peek(length)).subarray(length);
  }

  putBack(bytes: Buffer): void {
    this.ahead = Buffer.concat([bytes, this.ahead]);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (let chunk; (chunk = await this.peek(1)).length > 0;) {
      this.ahead = Buffer.alloc(0);
      yield chunk;
    }
  }
}
