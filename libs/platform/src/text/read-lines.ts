import iconv from 'iconv-lite';
import { decodeText, evidentEncoding } from './decode-text.js';

/** Turns UTF-16 and UTF-32 into UTF-8, so that every line ends in a single byte. */
function narrowerFor(firstChunk: Buffer): (chunk: Buffer) => Buffer {
  const encoding = evidentEncoding(firstChunk);
  if (!encoding || encoding === 'utf-8') return (chunk) => chunk;
  const [decoder, encoder] = [iconv.getDecoder(encoding), iconv.getEncoder('utf-8')];
  return (chunk) => encoder.write(decoder.write(chunk));
}

/** A stream's lines, in whatever encoding it was saved. A line over `maxBytes` is not kept, and gives null. */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<string | null> {
  let narrow: ReturnType<typeof narrowerFor> | undefined;
  // A character for each byte, until the line is whole and can be decoded.
  let bytes = '';
  const line = () => (bytes.length > maxBytes ? null : decodeText(Buffer.from(bytes, 'latin1')));
  for await (const chunk of chunks) {
    narrow ??= narrowerFor(chunk);
    const pieces = narrow(chunk)
      .toString('latin1')
      .split(/[\r\n]/);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0 && bytes) {
        yield line();
        bytes = '';
      }
      if (bytes.length <= maxBytes) bytes += piece;
    }
  }
  if (bytes) yield line();
}
