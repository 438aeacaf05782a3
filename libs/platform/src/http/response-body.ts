import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { HttpError } from './http-error.js';

export type Chunks = AsyncIterable<Buffer>;

const MAX_ENCODING_LAYERS = 3;
const MAX_GZIP_HEADER_BYTES = 70_000;
const GZIP_FOOTER_BYTES = 8;
const GZIP_FLAGS = { checksum: 2, extra: 4, name: 8, comment: 16 };
const ENGINE = { chunkSize: 64 * 1024 };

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

/** Runs a decompressor to the end of its data, and leaves what follows in `input`. */
async function* run(engine: Transform & zlib.Zlib, input: ChunkReader): Chunks {
  let [fed, last]: [number, Buffer] = [0, Buffer.alloc(0)];
  const feed = async () => {
    for await (const chunk of input) {
      [fed, last] = [fed + chunk.length, chunk];
      await new Promise((written) => engine.write(chunk, written));
      if (engine.destroyed || engine.bytesWritten < fed) return;
    }
    engine.end();
  };
  feed().catch((error: Error) => engine.destroy(error));
  try {
    yield* engine;
  } catch (cause) {
    if (cause instanceof HttpError) throw cause;
    const isCut = (cause as NodeJS.ErrnoException).code === 'Z_BUF_ERROR';
    throw isCut
      ? new HttpError('truncated', 'the compressed body ends early')
      : new HttpError('bad-encoding', 'the compressed body is damaged', { cause });
  }
  input.putBack(last.subarray(last.length - (fed - engine.bytesWritten)));
}

export const isGzip = (start: Buffer): boolean => start[0] === 0x1f && start[1] === 0x8b;

/** Undefined while the header is not whole. */
function gzipHeaderLength(start: Buffer): number | undefined {
  if (start.length < 12) return undefined;
  const flags = start[3]!;
  let length = flags & GZIP_FLAGS.extra ? 12 + start.readUInt16LE(10) : 10;
  for (const text of [GZIP_FLAGS.name, GZIP_FLAGS.comment]) {
    if (flags & text) length = start.indexOf(0, length) + 1 || Infinity;
  }
  if (flags & GZIP_FLAGS.checksum) length += 2;
  return length <= start.length ? length : undefined;
}

/** Node's own gunzip fails on the stray bytes that caches append, and loses its last output. Browsers ignore them. */
export async function* gunzip(input: ChunkReader, onMember?: () => void): Chunks {
  if (!isGzip(await input.peek(2))) throw new HttpError('bad-encoding', 'the body is not valid gzip');
  do {
    onMember?.();
    const length =
      gzipHeaderLength(await input.peek(12)) ?? gzipHeaderLength(await input.peek(MAX_GZIP_HEADER_BYTES));
    if (!length) throw new HttpError('truncated', 'the compressed body ends early');
    await input.skip(length);
    yield* run(zlib.createInflateRaw(ENGINE), input);
    await input.skip(GZIP_FOOTER_BYTES);
  } while (isGzip(await input.peek(2)));
}

async function* undoLayer(chunks: Chunks, encoding: string): Chunks {
  const input = new ChunkReader(chunks);
  const [first] = await input.peek(1);
  if (first === undefined) return;
  if (encoding === 'br') yield* run(zlib.createBrotliDecompress(ENGINE), input);
  // Servers send "deflate" both with and without its zlib header.
  else if (encoding === 'deflate')
    yield* run(((first & 0x0f) === 8 ? zlib.createInflate : zlib.createInflateRaw)(ENGINE), input);
  else yield* gunzip(input);
}

/** Undoes a Content-Encoding as the bytes arrive. Browsers ignore an unknown one, such as "utf-8", and so does this. */
export function decompress(chunks: Chunks, contentEncoding: string, maxBytes: number): Chunks {
  const layers = contentEncoding.toLowerCase().match(/\b(?:gzip|br|deflate)\b/g) ?? [];
  if (layers.length > MAX_ENCODING_LAYERS) throw new HttpError('bad-encoding', 'too many content encodings');
  return layers.reduceRight(
    (packed, layer) => bounded(undoLayer(packed, layer), maxBytes, 'the decompressed body'),
    chunks,
  );
}
