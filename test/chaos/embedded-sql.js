import { connectDatabase } from '../../dist/libs/platform/src/database/index.js';

/** Queries through `sluice up`. It keeps no connection, or it would take the folder over at a kill. */
export const embeddedSql = (dataDir) => async (text, values) => {
  const database = await connectDatabase([], { settings: { dataDir } });
  return database.query(text, values).finally(() => database.close());
};
