import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { HttpError } from './http-error.js';

const MAX_ENCODING_LAYERS = 3;

const gunzip = promisify(zlib.gunzip);
const inflate = promisify(zlib.inflate);
const inflateRaw = promisify(zlib.inflateRaw);
const unbrotli = promisify(zlib.brotliDecompress);

export function tooLarge(what: string, limitBytes: number): HttpError {
  return new HttpError('too-large', `${what} is over the limit of ${limitBytes} bytes`);
}

export async function readBounded(chunks: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge('the response', maxBytes);
    parts.push(chunk);
  }
  return Buffer.concat(parts, size);
}

function decoderFor(encoding: string, bytes: Buffer) {
  if (encoding === 'gzip' || encoding === 'x-gzip') return gunzip;
  if (encoding === 'br') return unbrotli;
  // Servers send "deflate" both with and without its zlib header.
  if (encoding === 'deflate') return (bytes[0]! & 0x0f) === 8 ? inflate : inflateRaw;
  // Anything else is "identity" or a mistake such as "utf-8", which browsers ignore too.
  return undefined;
}

/** Undoes a Content-Encoding, and stops as soon as the output passes `maxBytes`. */
export async function decompress(bytes: Buffer, contentEncoding: string, maxBytes: number): Promise<Buffer> {
  const layers = contentEncoding.toLowerCase().split(',').reverse();
  if (layers.length > MAX_ENCODING_LAYERS) throw new HttpError('bad-encoding', 'too many content encodings');
  let body = bytes;
  for (const layer of layers) {
    const decode = body.length > 0 ? decoderFor(layer.trim(), body) : undefined;
    if (!decode) continue;
    try {
      body = await decode(body, { maxOutputLength: maxBytes, chunkSize: 64 * 1024 });
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge('the decompressed body', maxBytes);
      if (code === 'Z_BUF_ERROR') throw new HttpError('truncated', 'the compressed body ends early');
      throw new HttpError('bad-encoding', `the body is not valid ${layer.trim()}`, { cause });
    }
  }
  return body;
}
