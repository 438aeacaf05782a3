import { connectDatabase, migrate, SqlMigration } from '@sluice/platform/database';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../support/deployment.js';

const migration = (number, sql) =>
  class extends SqlMigration {
    name = `Step180000000000${number}`;
    script = sql;
  };
const STEPS = [
  migration(1, 'CREATE TABLE games (id int, yards int); CREATE VIEW totals AS SELECT id, yards FROM games'),
  migration(
    2,
    'DROP VIEW totals; CREATE VIEW totals AS SELECT 0 AS downs, id, yards + 1 AS yards FROM games',
  ),
  migration(3, 'DROP VIEW totals; CREATE VIEW totals AS SELECT id FROM games'),
];

it("keeps a user's views through a migration, or changes nothing and names the view", async () => {
  const settings = { dataDir: scratchFolder() };
  async function atRelease(steps, work) {
    const database = await connectDatabase([{ entities: [], migrations: STEPS.slice(0, steps) }], {
      settings,
    });
    await work(database).finally(() => database.close());
  }
  await atRelease(1, async (database) => {
    await migrate(database);
    await database.query(`INSERT INTO games VALUES (1, 10); CREATE SCHEMA study; CREATE ROLE analyst;
      CREATE VIEW mine AS SELECT yards FROM totals; GRANT SELECT ON mine TO analyst;
      CREATE MATERIALIZED VIEW study.best AS SELECT max(yards) FROM mine; CREATE INDEX by_yards ON study.best (max)`);
  });
  const state = `SELECT max, has_table_privilege('analyst', 'mine', 'SELECT') AS may_read,
    to_regclass('study.by_yards') IS NOT NULL AS has_index FROM study.best`;
  await atRelease(2, migrate);
  await atRelease(3, async (database) => {
    await expect(migrate(database)).rejects.toThrow(/Cannot make the view mine again.*yards/);
    expect(await database.query(state)).toEqual([{ max: 11, may_read: true, has_index: true }]);
  });
});
