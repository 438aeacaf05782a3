import { SluiceError } from '@sluice/config';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { gunzipSync } from 'node:zlib';

/** A file's bytes, unpacked if they are gzipped. `-` is standard input. Refuses more than `maxBytes` either way. */
export async function readInputFile(file: string, maxBytes: number): Promise<Buffer> {
  const tooLarge = () => new SluiceError(`The file is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
  const chunks: Buffer[] = [];
  let size = 0;
  const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw new SluiceError('The gzipped file is damaged', { cause });
  }
}

/** The lines of standard input, trimmed (of a byte order mark too), without the blank ones. */
export async function* stdinLines(): AsyncGenerator<string> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim()) yield line.trim();
  }
}
