import { ArticleExportQuery, EXPORT_FORMATS, parseRequest } from '@sluice/contracts';
import { codebookOf, exportArticles } from '@sluice/news/reports';
import { Readable } from 'node:stream';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { formatOf, writeOutput } from '../write-output.js';

export interface ExportOptions extends JsonOption {
  format?: string;
  output?: string;
  search?: string;
  codebook?: string | true;
}

export async function exportArticlesCommand({
  json,
  output,
  search,
  codebook,
  ...options
}: ExportOptions): Promise<void> {
  const format = formatOf({ ...options, output }, EXPORT_FORMATS) ?? (json && !output ? 'jsonl' : 'csv');
  const query = parseRequest(ArticleExportQuery, { ...options, format, q: search }, { valuesAreText: true });
  const codebookFile =
    codebook === true ? `${(output ?? 'articles').replace(/\.\w+$/, '')}.codebook.md` : codebook;
  await withDatabase(async (database) => {
    const exported = await exportArticles(database, query);
    await writeOutput(exported.stream, output);
    if (codebookFile) await writeOutput(Readable.from(await codebookOf(database, query)), codebookFile);
    const summary = `Exported ${exported.count} articles${output ? ` to ${output}` : ''}.${codebookFile ? ` The codebook is ${codebookFile}.` : ''}`;
    if (!output) return printNote(summary);
    printResult(
      { json },
      { file: output, format, articles: exported.count, codebook: codebookFile },
      () => summary,
    );
  });
}
