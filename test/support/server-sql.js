import pg from 'pg';

/** Queries a server, each time on a new connection, since it may have restarted. */
export const serverSql = (url) => async (text, values) => {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
};
