function cellText(value: unknown): string {
  if (value == null) return '';
  if (value instanceof Date) return value.toISOString();
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return text.replace(/\s/g, ' ');
}

/** Rows as aligned columns under their keys. Numbers align right. */
export function textTable(rows: readonly object[]): string {
  const records = rows as readonly Record<string, unknown>[];
  const columns = Object.keys(records[0] ?? {});
  const cells = records.map((row) => columns.map((column) => cellText(row[column])));
  const layout = columns.map((column, index) => ({
    width: cells.reduce((width, row) => Math.max(width, row[index]!.length), column.length),
    isNumeric: records.every((row) => row[column] == null || typeof row[column] === 'number'),
  }));
  const line = (row: string[]) =>
    layout
      .map(({ width, isNumeric }, index) =>
        isNumeric ? row[index]!.padStart(width) : row[index]!.padEnd(width),
      )
      .join('  ')
      .trimEnd();
  return [columns, ...cells].map(line).join('\n');
}
