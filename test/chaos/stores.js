import pg from 'pg';
import { connectDatabase } from '../../dist/libs/database/src/index.js';

/** Queries a server past the proxy, each time on a new connection, since the server may have restarted. */
export const serverSql = (url) => async (text, values) => {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
};

/** Queries through `sluice up`. It keeps no connection, or it would take the folder over at a kill. */
export const embeddedSql = (dataDir) => async (text, values) => {
  const database = await connectDatabase({ settings: { dataDir } });
  return database.query(text, values).finally(() => database.close());
};
