import type { BasicType } from 'hyparquet-writer';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { cellText, type Row, type Rows } from './cells.js';
import { exportTable, type TableFormat } from './export-table.js';

/** A column with the name of its PostgreSQL type, such as `int4`. Any type that Parquet lacks is written as text. */
export interface TypedColumn {
  name: string;
  type: string;
}

const PARQUET_TYPES: Record<string, BasicType> = {
  bool: 'BOOLEAN',
  int4: 'INT32',
  int8: 'INT64',
  float8: 'DOUBLE',
  timestamptz: 'TIMESTAMP',
};

function valueAs(type: BasicType, value: unknown): unknown {
  if (value == null) return null;
  if (type === 'INT64') return BigInt(value as number | string);
  return type === 'STRING' ? cellText(value) : value;
}

const ROW_GROUP = 2000;

/** The bytes of a Parquet file, with a row group for each page. Ids are strings, so no reader rounds them. */
async function* parquetChunks(
  columns: readonly TypedColumn[],
  pages: AsyncIterable<Row[]>,
): AsyncGenerator<Buffer> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import('hyparquet-writer');
  const columnDataOf = (rows: Row[]) =>
    columns.map(({ name, type: sqlType }) => {
      const type = PARQUET_TYPES[sqlType] ?? 'STRING';
      return { name, type, nullable: true, data: rows.map((row) => valueAs(type, row[name])) };
    });
  const bytes = new ByteWriter();
  const written = () => {
    const chunk = Buffer.from(bytes.getBuffer());
    bytes.index = 0;
    return chunk;
  };
  const writer = new ParquetWriter({
    writer: bytes,
    schema: schemaFromColumnData({ columnData: columnDataOf([]) }),
  });
  for await (const rows of pages) {
    await writer.write({ columnData: columnDataOf(rows), rowGroupSize: rows.length });
    yield written();
  }
  await writer.finish();
  yield written();
}

export function writeParquet(
  file: string,
  columns: readonly TypedColumn[],
  pages: AsyncIterable<Row[]>,
): Promise<void> {
  return pipeline(parquetChunks(columns, pages), createWriteStream(file));
}

async function* inPages(rows: Rows): AsyncGenerator<Row[]> {
  const page: Row[] = [];
  for await (const row of rows) if (page.push(row) === ROW_GROUP) yield page.splice(0);
  if (page.length > 0) yield page;
}

/** As `exportTable`, and Parquet too, which needs the columns' types. */
export function exportTypedTable(
  format: TableFormat | 'parquet',
  columns: readonly TypedColumn[],
  rows: Rows,
): Readable {
  if (format === 'parquet')
    return Readable.from(parquetChunks(columns, inPages(rows)), { objectMode: false });
  return exportTable(format, { columns: columns.map(({ name }) => name), rows });
}
