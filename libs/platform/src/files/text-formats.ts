import { stringify } from 'csv-stringify/sync';
import { cellText, defuseFormula, fitCell, type Rows } from './cells.js';

/** Without it, Excel reads UTF-8 as a legacy encoding and garbles accents. */
const BYTE_ORDER_MARK = '\uFEFF';

const csvLine = (cells: string[]) =>
  stringify([cells], { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ });

const spreadsheetCell = (value: unknown) =>
  fitCell(typeof value === 'string' ? defuseFormula(value) : cellText(value));

export async function* csvLines(
  columns: readonly string[],
  rows: Rows,
  forSpreadsheet: boolean,
): AsyncGenerator<string> {
  const cell = forSpreadsheet ? spreadsheetCell : cellText;
  yield (forSpreadsheet ? BYTE_ORDER_MARK : '') + csvLine([...columns]);
  for await (const row of rows) yield csvLine(columns.map((column) => cell(row[column])));
}

export async function* jsonLines(columns: readonly string[], rows: Rows): AsyncGenerator<string> {
  for await (const row of rows) {
    yield `${JSON.stringify(Object.fromEntries(columns.map((column) => [column, row[column] ?? null])))}\n`;
  }
}
