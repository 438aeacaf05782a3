import { storableJson } from '@sluice/platform/database';

const NEEDS_ESCAPE = /["\\]/g;

function element(value: unknown): string {
  if (value == null) return 'NULL';
  return typeof value === 'string' ? `"${value.replace(NEEDS_ESCAPE, '\\$&')}"` : String(value);
}

/** One column of the rows as a PostgreSQL array. Neighbours often share a value, which is then quoted once. */
export function arrayLiteral(rows: Record<string, unknown>[], name: string, type: string): string {
  let [previous, quoted]: [unknown, string] = [null, 'NULL'];
  const elements = rows.map((row) => {
    const value = row[name];
    if (value !== previous) quoted = element(type === 'jsonb' ? storableJson(value) : value);
    previous = value;
    return quoted;
  });
  return `{${elements.join(',')}}`;
}
