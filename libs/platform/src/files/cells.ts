export type Row = Record<string, unknown>;
export type Rows = AsyncIterable<Row> | Iterable<Row>;

export const MAX_CELL_CHARACTERS = 32_767;
export const CUT_MARK = ' […cut]';

/** A value as the text of one cell. Dates are ISO 8601, and lists and objects are JSON. */
export function cellText(value: unknown): string {
  if (value == null) return '';
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Cuts text that no spreadsheet cell holds, and says so at its end. */
export function fitCell(text: string): string {
  if (text.length <= MAX_CELL_CHARACTERS) return text;
  const kept = text.slice(0, MAX_CELL_CHARACTERS - CUT_MARK.length);
  return (/[\uD800-\uDBFF]/.test(kept.at(-1)!) ? kept.slice(0, -1) : kept) + CUT_MARK;
}

/** A leading apostrophe makes a spreadsheet show as text what it would otherwise run. */
export function defuseFormula(text: string): string {
  return /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) ? `'${text}` : text;
}

export interface TableRow {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  cells: string[];
  /** Where the cells of a workbook link to. */
  hyperlinks?: (string | undefined)[];
}
