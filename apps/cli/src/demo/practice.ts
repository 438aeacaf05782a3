import { UsageError } from '@sluice/platform/errors';
import {
  exportTable,
  MAX_LIST_BYTES,
  readTable,
  refuseToReplace,
  type Row,
  writeWholeFile,
} from '@sluice/platform/files';
import { practiceCorpus } from '../../../simulator/src/index.js';
import { type JsonOption, printResult } from '../command-kit.js';
import { readInputFile } from '../inspect/inputs.js';

type WriteOptions = JsonOption & { force?: boolean };

function writeCsv(file: string, rows: Row[]): Promise<void> {
  const columns = Object.keys(rows[0]!).map((name) => ({ name, type: 'text' }));
  return writeWholeFile(file, exportTable('csv', { columns, pages: [rows] }));
}

export async function writePracticeCorpus(options: WriteOptions): Promise<void> {
  const files = { outlets: 'outlets.csv', corpus: 'corpus.csv' };
  for (const file of Object.values(files)) if (!options.force) refuseToReplace(file);
  const { outlets, stories } = await practiceCorpus();
  await writeCsv(files.outlets, outlets);
  await writeCsv(
    files.corpus,
    stories.map(({ url, title, author, publishedAt, text }) => ({
      url,
      title,
      author,
      publish_date: publishedAt.toISOString(),
      text,
    })),
  );
  printResult(
    options,
    files,
    () =>
      `Wrote ${outlets.length} outlets to ${files.outlets}, and ${stories.length} stories to ${files.corpus}.`,
  );
}

export async function codePracticeSample(
  sheet: string,
  options: WriteOptions & { output: string },
): Promise<void> {
  if (!options.force) refuseToReplace(options.output);
  const [header, ...lines] = await readTable(await readInputFile(sheet, MAX_LIST_BYTES), (rows) =>
    Number(rows[0]?.cells.includes('url') ?? false),
  );
  const truth = new Map((await practiceCorpus()).stories.map((story) => [story.url, story]));
  const rows = lines.flatMap(({ cells }) => {
    const row = Object.fromEntries(header!.cells.map((name, column) => [name, cells[column]]));
    const story = truth.get(row.url ?? '');
    return story
      ? {
          ...row,
          topic: story.topic,
          originality: story.originality,
          locality: story.locality,
          coder: 'simulator',
        }
      : [];
  });
  if (rows.length === 0)
    throw new UsageError(`${sheet} is no sample of the corpus that "sluice practice corpus" writes.`);
  await writeCsv(options.output, rows);
  printResult(
    options,
    { file: options.output, articles: rows.length },
    () => `Coded ${rows.length} articles into ${options.output}.`,
  );
}
