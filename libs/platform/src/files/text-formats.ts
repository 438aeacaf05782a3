import { cellText, defuseFormula, fitCell, type Row, type Table } from './cells.js';

/** Without it, Excel reads UTF-8 as a legacy encoding and garbles accents. */
const BYTE_ORDER_MARK = '\uFEFF';
/** With the separators that a spreadsheet of another country would split at. */
const NEEDS_QUOTES = /[",\r\n;\t]/;

// Written here because csv-stringify alone takes longer than the database does to give the rows.
function csvCell(value: unknown, isForPrograms: boolean): string {
  if (typeof value === 'number') return String(value);
  const whole = typeof value === 'string' ? defuseFormula(value) : cellText(value);
  const text = isForPrograms ? whole : fitCell(whole);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function* writeCsv({ columns, pages, isForPrograms = false }: Table): AsyncGenerator<string> {
  const names = columns.map(({ name }) => name);
  const line = (values: unknown[]) => `${values.map((value) => csvCell(value, isForPrograms)).join()}\r\n`;
  yield (isForPrograms ? '' : BYTE_ORDER_MARK) + line(names);
  for await (const rows of pages) yield rows.map((row) => line(names.map((name) => row[name]))).join('');
}

export async function* writeJsonLines({ columns, pages }: Table): AsyncGenerator<string> {
  const blank: Row = Object.fromEntries(columns.map(({ name }) => [name, null]));
  const line = (row: Row) => {
    const record = { ...blank };
    for (const { name } of columns) record[name] = row[name] ?? null;
    return `${JSON.stringify(record)}\n`;
  };
  for await (const rows of pages) yield rows.map(line).join('');
}
