import { UsageError } from '@sluice/platform/errors';
import iconv from 'iconv-lite';
import { createRequire } from 'node:module';

/** What Excel, Notepad and their kin save. With more to choose from, a short list is taken for Polish or Hebrew. */
const USUAL_ENCODINGS = ['utf-8', 'cp1252', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'];

/** The encoding of a file that a user brings: the one that they name, or else the likeliest of the usual ones. */
export function fileEncoding(bytes: Buffer, named?: string): string {
  if (named !== undefined && !iconv.encodingExists(named))
    throw new UsageError(
      `"${named}" is no encoding that Sluice knows. Try utf-8, windows-1252 or macintosh.`,
    );
  if (named !== undefined) return named;
  // Its model takes a tenth of a second to load, which few commands need.
  const { chardet } = createRequire(import.meta.url)('jschardet') as typeof import('jschardet');
  const options = { includeEncodings: USUAL_ENCODINGS, maxBytes: bytes.length + 1, compatNames: false };
  return chardet.detect(bytes, options).encoding ?? 'utf-8';
}

export const decodeFile = (bytes: Buffer, encoding?: string) =>
  iconv.decode(bytes, fileEncoding(bytes, encoding));
