import { UsageError } from '@sluice/platform/errors';
import { writeWholeFile } from '@sluice/platform/files';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const BINARY_FORMATS: Record<string, string> = {
  xlsx: 'A workbook',
  parquet: 'Parquet',
  warc: 'A gzipped WARC file',
};

/** The format that the flag names, or else the one that the output's extension does. */
export function formatOf<T extends string>(
  { format, output }: { format?: T; output?: string },
  formats: readonly T[],
): T | undefined {
  const extension = path.extname(output?.replace(/(?<=\.warc)\.gz$/i, '') ?? '').toLowerCase();
  const chosen = format ?? formats.find((known) => extension === `.${known}`);
  if (!output && process.stdout.isTTY && chosen && chosen in BINARY_FORMATS)
    throw new UsageError(
      `${BINARY_FORMATS[chosen]} is not text. Name a file with --output, or redirect the output.`,
    );
  return chosen;
}

export function writeOutput(stream: Readable, file: string | undefined): Promise<void> {
  return file ? writeWholeFile(file, stream) : pipeline(stream, process.stdout, { end: false });
}
