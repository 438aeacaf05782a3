import { printTable } from './measure.js';

const LEAST_SHARE_SHOWN = 0.01;

/** Prints the bytes that the tables take for each of `count` items, with their indexes. */
export async function printDiskUse(sql, item, count) {
  const tables = await sql(
    `SELECT relname AS name, pg_total_relation_size(relid) AS bytes FROM pg_stat_user_tables ORDER BY 2 DESC`,
  );
  const total = tables.reduce((sum, { bytes }) => sum + bytes, 0);
  const shown = tables.filter(({ bytes }) => bytes >= LEAST_SHARE_SHOWN * total);
  printTable(
    [...shown, { name: 'all', bytes: total }].map(({ name, bytes }) => ({
      table: name,
      MB: Math.round(bytes / 1e5) / 10,
      [`bytes for each ${item}`]: Math.round(bytes / count),
    })),
  );
}
