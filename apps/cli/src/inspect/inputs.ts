import { SluiceError } from '@sluice/platform/errors';
import { readLines } from '@sluice/platform/files';
import { createReadStream } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const MAX_LINE_MEGABYTES = 10;

/** A file's bytes, unpacked if they are gzipped. `-` is standard input. Refuses more than `maxBytes` either way. */
export async function readInputFile(
  file: string,
  maxBytes: number,
  stream = openInputFile(file),
): Promise<Buffer> {
  const tooLarge = () => new SluiceError(`The file is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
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

/** The lines of standard input, trimmed, without the blank ones. A line that is too long gives an error in its place. */
export async function* stdinLines(): AsyncGenerator<string | Error> {
  for await (const line of readLines(process.stdin, MAX_LINE_MEGABYTES * 2 ** 20)) {
    if (line === null)
      yield new SluiceError(`The line is longer than the limit of ${MAX_LINE_MEGABYTES} MB.`);
    else if (line.trim()) yield line.trim();
  }
}

export function openInputFile(file: string): AsyncIterable<Buffer> {
  return file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
}
