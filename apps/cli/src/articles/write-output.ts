import { SluiceError, UsageError } from '@sluice/platform/errors';
import { open, rename, rm, stat } from 'node:fs/promises';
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

/** A file appears only when it is whole, so a failure leaves no half of it and spoils no earlier one. */
export async function writeOutput(stream: Readable, file: string | undefined): Promise<void> {
  if (!file) return pipeline(stream, process.stdout, { end: false });
  const isDevice = (await stat(file).catch(() => undefined))?.isFile() === false;
  const draft = isDevice ? file : `${file}.${process.pid}.partial`;
  const handle = await open(draft, 'w').catch((cause: unknown) => {
    throw new SluiceError(`Cannot write ${file}`, { cause });
  });
  if (isDevice) return pipeline(stream, handle.createWriteStream());
  try {
    await pipeline(stream, handle.createWriteStream());
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
