import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { HttpError } from './http-error.js';
import { bounded, ChunkReader, type Chunks, readAll, tooLarge } from './response-body.js';

const MAX_ENCODING_LAYERS = 3;
const MAX_GZIP_HEADER_BYTES = 70_000;
const GZIP_FOOTER_BYTES = 8;
const GZIP_FLAGS = { checksum: 2, extra: 4, name: 8, comment: 16 };
const ENGINE = { chunkSize: 64 * 1024 };

const ZSTD_MAGIC = Buffer.from('28b52ffd', 'hex');
/** An empty frame that states no size. Put first, it makes the library keep to our limit, whatever the body claims. */
const UNSIZED_ZSTD_FRAME = Buffer.from('28b52ffd0000010000', 'hex');
const ZSTD_OUTPUT_FULL = 'code -70';

const endsEarly = () => new HttpError('truncated', 'the compressed body ends early');
const damaged = (cause: unknown) =>
  new HttpError('bad-encoding', 'the compressed body is damaged', { cause });

/** Runs a decompressor to the end of its data, and leaves what follows in `input`. */
async function* run(engine: Transform & zlib.Zlib, input: ChunkReader): Chunks {
  let fed = 0;
  let last: Buffer = Buffer.alloc(0);
  const feed = async () => {
    for await (const chunk of input) {
      fed += chunk.length;
      last = chunk;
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
    throw isCut ? endsEarly() : damaged(cause);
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

/**
 * Node's own gunzip fails on the stray bytes that caches append, and loses its last output. Browsers ignore them.
 * A member's checksum comes after its data, so what was read is sound only once the next read has returned.
 */
export async function* gunzip(input: ChunkReader, onMember?: () => void): Chunks {
  if (!isGzip(await input.peek(2))) throw new HttpError('bad-encoding', 'the body is not valid gzip');
  do {
    onMember?.();
    const length =
      gzipHeaderLength(await input.peek(12)) ?? gzipHeaderLength(await input.peek(MAX_GZIP_HEADER_BYTES));
    if (!length) throw endsEarly();
    await input.skip(length);
    let checksum = 0;
    for await (const chunk of run(zlib.createInflateRaw(ENGINE), input)) {
      checksum = zlib.crc32(chunk, checksum);
      yield chunk;
    }
    const footer = await input.peek(GZIP_FOOTER_BYTES);
    if (footer.length < GZIP_FOOTER_BYTES) throw endsEarly();
    if (footer.readUInt32LE() !== checksum) throw damaged('its checksum does not match');
    await input.skip(GZIP_FOOTER_BYTES);
  } while (isGzip(await input.peek(2)));
}

let zstd: Promise<typeof import('@bokuweb/zstd-wasm')> | undefined;

async function* unzstd(input: ChunkReader, maxBytes: number): Chunks {
  zstd ??= import('@bokuweb/zstd-wasm').then((library) => library.init().then(() => library));
  const frames = Buffer.concat([UNSIZED_ZSTD_FRAME, await readAll(input)]);
  const { decompress } = await zstd;
  try {
    yield Buffer.from(decompress(frames, { defaultHeapSize: maxBytes }).buffer);
  } catch (cause) {
    throw String(cause).endsWith(ZSTD_OUTPUT_FULL)
      ? tooLarge('the decompressed body', maxBytes)
      : damaged(cause);
  }
}

interface Encoding {
  undo(input: ChunkReader, maxBytes: number): Chunks;
  /** Whether bytes start as this encoding does, for one that has a signature. */
  starts?(bytes: Buffer): boolean;
}

const ENCODINGS: Record<string, Encoding> = {
  gzip: { undo: (input) => gunzip(input), starts: isGzip },
  zstd: { undo: unzstd, starts: (bytes) => bytes.subarray(0, ZSTD_MAGIC.length).equals(ZSTD_MAGIC) },
  br: { undo: (input) => run(zlib.createBrotliDecompress(ENGINE), input) },
  deflate: {
    // Servers send it both with and without its zlib header.
    async *undo(input) {
      const hasHeader = ((await input.peek(1))[0]! & 0x0f) === 8;
      yield* run((hasHeader ? zlib.createInflate : zlib.createInflateRaw)(ENGINE), input);
    },
  },
};

async function* undoLayer(chunks: Chunks, encoding: Encoding, isRepeat: boolean, maxBytes: number): Chunks {
  const input = new ChunkReader(chunks);
  const start = await input.peek(ZSTD_MAGIC.length);
  // A proxy may repeat the header without packing the body again.
  const isPacked = start.length > 0 && (!isRepeat || encoding.starts?.(start));
  yield* isPacked ? encoding.undo(input, maxBytes) : input;
}

/**
 * Undoes a Content-Encoding, given as all of its lines joined with commas. Browsers ignore an unknown one,
 * such as "utf-8", and so does this.
 */
export function decompress(chunks: Chunks, contentEncoding: string, maxBytes: number): Chunks {
  const layers = contentEncoding.toLowerCase().match(/\b(?:gzip|br|deflate|zstd)\b/g) ?? ([] as string[]);
  if (layers.length > MAX_ENCODING_LAYERS) throw new HttpError('bad-encoding', 'too many content encodings');
  return layers.reduceRight((packed, name, index) => {
    const plain = undoLayer(packed, ENCODINGS[name]!, layers[index + 1] === name, maxBytes);
    return bounded(plain, maxBytes, 'the decompressed body');
  }, chunks);
}
