import type { Sql } from './sql.js';

/**
 * The rows of a query in pages, inside a transaction. The server works on the next page while the caller
 * has this one.
 */
export async function* pagesOf<Row = Record<string, unknown>>(
  tx: Sql,
  query: string,
  values: readonly unknown[],
  pageRows: number,
): AsyncGenerator<Row[]> {
  // By default a cursor is planned for its first rows.
  await tx.query('SET LOCAL cursor_tuple_fraction = 1');
  await tx.query(`DECLARE pages NO SCROLL CURSOR FOR ${query}`, values);
  const fetch = () => tx.query<Row>(`FETCH ${pageRows} FROM pages`);
  for (let rows = await fetch(); rows.length > 0;) {
    const next = fetch();
    // A caller that leaves early never awaits it.
    next.catch(() => undefined);
    yield rows;
    rows = await next;
  }
  await tx.query('CLOSE pages');
}
