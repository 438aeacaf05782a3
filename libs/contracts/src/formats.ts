/** The formats that any table can be exported in. Each has a writer in the platform's `files`. */
export const TABLE_FORMATS = ['csv', 'xlsx', 'jsonl', 'parquet'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];
