import { Readable } from 'node:stream';
import type { Rows } from './cells.js';
import { inChunks } from './chunks.js';
import { csvLines, jsonLines } from './text-formats.js';
import { xlsxStream } from './xlsx.js';

export const TABLE_FORMATS = ['csv', 'xlsx', 'jsonl'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export const CONTENT_TYPES: Record<TableFormat | 'parquet', string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  jsonl: 'application/x-ndjson; charset=utf-8',
  parquet: 'application/vnd.apache.parquet',
};

export interface Table {
  columns: readonly string[];
  rows: Rows;
  /** Whether CSV is for Excel: a byte order mark, formulas defused, and over-long cells cut. Default true. */
  forSpreadsheet?: boolean;
}

/** The bytes of a table. Rows are pulled only as fast as the stream is read, so memory stays constant. */
export function exportTable(format: TableFormat, { columns, rows, forSpreadsheet = true }: Table): Readable {
  if (format === 'xlsx') return xlsxStream(columns, rows);
  const chunks = inChunks(
    format === 'csv' ? csvLines(columns, rows, forSpreadsheet) : jsonLines(columns, rows),
  );
  return Readable.from(chunks, { objectMode: false });
}
