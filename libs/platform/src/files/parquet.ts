import type { BasicType } from 'hyparquet-writer';
import { cellText, type Row } from './cells.js';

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

/** Writes a row group for each page. Ids are strings, so no reader rounds them. */
export async function writeParquet(
  file: string,
  columns: readonly TypedColumn[],
  pages: AsyncIterable<Row[]>,
): Promise<void> {
  const { fileWriter, ParquetWriter, schemaFromColumnData } = await import('hyparquet-writer');
  const columnDataOf = (rows: Row[]) =>
    columns.map(({ name, type: sqlType }) => {
      const type = PARQUET_TYPES[sqlType] ?? 'STRING';
      return { name, type, nullable: true, data: rows.map((row) => valueAs(type, row[name])) };
    });
  const schema = schemaFromColumnData({ columnData: columnDataOf([]) });
  const writer = new ParquetWriter({ writer: fileWriter(file), schema });
  for await (const rows of pages)
    await writer.write({ columnData: columnDataOf(rows), rowGroupSize: rows.length });
  await writer.finish();
}
