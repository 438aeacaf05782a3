import { labelKey, type Question, QUESTIONS } from '@sluice/contracts';
import { UsageError } from '@sluice/platform/errors';
import { readTable, type TableRow } from '@sluice/platform/files';

export interface CodedRow extends Record<Question | 'id' | 'url' | 'coder' | 'sample', string> {
  /** The file and the row, for messages. */
  where: string;
  /** False if `coder` only stands in for a name, and so may be the same for two people. */
  isNamed: boolean;
}

const HEADER_SEARCH_ROWS = 50;
const HEADERS = {
  id: ['id', 'articleid'],
  url: ['url'],
  topic: ['topic', 'label'],
  originality: ['originality', 'original'],
  locality: ['locality', 'place', 'local'],
  coder: ['coder'],
  sample: ['sample'],
};

function columnsOf({ cells }: TableRow) {
  const keys = cells.map((cell) => labelKey(cell.slice(0, 100)));
  const find = (spellings: string[]) => keys.indexOf(spellings.find((spelling) => keys.includes(spelling))!);
  return Object.fromEntries(
    Object.entries(HEADERS).map(([field, spellings]) => [field, find(spellings)]),
  ) as Record<keyof typeof HEADERS, number>;
}

const headerOf = (rows: TableRow[]) =>
  rows.slice(0, HEADER_SEARCH_ROWS).find((row) => {
    const columns = columnsOf(row);
    return Math.max(columns.id, columns.url) >= 0 && QUESTIONS.some((question) => columns[question] >= 0);
  });

/** The rows of a sample's sheet that have any answer. A coder who gives no name is called by the file's. */
export async function readCodedSheet(file: string, bytes: Buffer, encoding?: string): Promise<CodedRow[]> {
  const table = await readTable(bytes, (rows) => Number(!!headerOf(rows)), encoding);
  const header = headerOf(table);
  if (!header)
    throw new UsageError(
      `${file} needs a header row with "id" or "url", and one of: ${QUESTIONS.join(', ')}.`,
    );
  const columns = Object.entries(columnsOf(header));
  const rows = table
    .filter(({ number, cells }) => number > header.number && cells.join() !== header.cells.join())
    .map(
      ({ number, cells }) =>
        ({
          where: `${file}, row ${number}`,
          ...Object.fromEntries(columns.map(([field, at]) => [field, cells[at]?.trim() ?? ''])),
        }) as CodedRow,
    );
  // People write their name once, in the first row.
  const firstName = rows.find((row) => row.coder)?.coder;
  let coder = firstName ?? file;
  return rows
    .map((row) => ({ ...row, coder: (coder = row.coder || coder), isNamed: !!firstName }))
    .filter((row) => QUESTIONS.some((question) => row[question]));
}

/** A sheet's row that came as JSON. */
export function codedRowOf(given: object, index: number): CodedRow {
  const fields = Object.keys(HEADERS).map((field) => [field, String(Reflect.get(given, field) ?? '').trim()]);
  const row = { where: `row ${index + 1}`, ...Object.fromEntries(fields) } as CodedRow;
  return { ...row, coder: row.coder || 'unnamed', isNamed: !!row.coder };
}
