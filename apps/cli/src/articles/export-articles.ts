import { ArticleExportQuery, parseRequest } from '@sluice/contracts';
import { exportArticles } from '@sluice/news/corpus';
import { SluiceError, UsageError } from '@sluice/platform/errors';
import { TABLE_FORMATS } from '@sluice/platform/files';
import { open, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';

export interface ExportOptions extends JsonOption {
  format?: string;
  output?: string;
  search?: string;
}

/** A file appears only when it is whole, so a failure leaves no half export and spoils no earlier one. */
async function writeWhole(stream: Readable, file: string): Promise<void> {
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

export async function exportArticlesCommand({
  json,
  output,
  search,
  ...options
}: ExportOptions): Promise<void> {
  const byExtension = TABLE_FORMATS.find(
    (format) => path.extname(output ?? '').toLowerCase() === `.${format}`,
  );
  const format = options.format ?? byExtension ?? (json && !output ? 'jsonl' : 'csv');
  const query = parseRequest(ArticleExportQuery, { ...options, format, q: search }, { valuesAreText: true });
  if (!output && query.format === 'xlsx' && process.stdout.isTTY) {
    throw new UsageError('A workbook is not text. Name a file with --output, or redirect the output.');
  }
  await withDatabase(async (database) => {
    const exported = await exportArticles(database, query);
    if (!output) {
      await pipeline(exported.stream, process.stdout, { end: false });
      return printNote(`Exported ${exported.count} articles.`);
    }
    await writeWhole(exported.stream, output);
    const result = { file: output, format: query.format, articles: exported.count };
    printResult({ json }, result, () => `Exported ${result.articles} articles to ${output}.`);
  });
}
