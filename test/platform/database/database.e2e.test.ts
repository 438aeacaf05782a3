import {
  connectDatabase,
  knownMigrations,
  lock,
  migrate,
  openDatabase,
  tidyTables,
} from '@sluice/platform/database';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDeployment, hasServers, MODES } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { storeOf } from './stores.js';
import { SCHEMAS } from '../../../apps/cli/src/schemas.js';

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

describe.each(MODES)('the %s database', (mode) => {
  let deployment, database;
  beforeAll(async () => {
    deployment = await createDeployment(mode);
    database = await openDatabase(SCHEMAS, storeOf(deployment));
  });
  afterAll(async () => {
    await database?.close();
    await deployment?.close();
  });

  it('keeps concurrent transactions apart', async () => {
    await database.query('CREATE TABLE counter AS SELECT 0 AS value');
    const increment = (worker) =>
      database.transaction(async (tx) => {
        await lock(tx, 'counter');
        const [{ value, asker }] = await tx.query('SELECT value, $1::int AS asker FROM counter', [worker]);
        expect(asker).toBe(worker);
        await tx.query('UPDATE counter SET value = $1', [value + 1]);
        if (worker % 4 === 0) await tx.query('SELECT 1 / 0');
      });
    const outcomes = await Promise.allSettled(Array.from({ length: 120 }, (_, worker) => increment(worker)));
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(90);
    expect(await database.query('SELECT value FROM counter')).toEqual([{ value: 90 }]);
  });

  it('does not report a commit for a transaction whose error was swallowed', async () => {
    let hasCommitted = false;
    const careless = database.transaction(async (tx) => {
      tx.afterCommit(() => (hasCommitted = true));
      await tx.query('SELECT 1 / 0').catch(() => undefined);
    });
    await expect(careless).rejects.toThrow(/aborted/);
    expect(hasCommitted).toBe(false);
  });

  it('tidies a table that keeps turning over, so that it stops growing', async () => {
    await database.query('CREATE TABLE churn (text text) WITH (autovacuum_enabled = false)');
    const sizes = [];
    for (let round = 1; round <= 3; round++) {
      await database.query(
        `INSERT INTO churn SELECT repeat('x', 100) FROM generate_series(1, 5000); DELETE FROM churn`,
      );
      await until(async () => {
        await tidyTables(database);
        const [{ count }] = await database.query(
          `SELECT vacuum_count AS count FROM pg_stat_user_tables WHERE relname = 'churn'`,
        );
        return count >= round;
      });
      sizes.push((await database.query(`SELECT pg_relation_size('churn') AS bytes`))[0].bytes);
    }
    expect(sizes[2]).toBeLessThan(2.5 * sizes[0]);
  });

  it('refuses a store from a newer version', async () => {
    await database.query(
      `INSERT INTO migrations (timestamp, name) VALUES (1999999999999, 'Future1999999999999')`,
    );
    const { code, stderr } = await deployment.run(['migrate']);
    expect(code).toBe(1);
    expect(stderr).toContain('written by a newer Sluice (migration Future1999999999999)');
  });
});

it.runIf(hasServers)(
  'applies each migration once when many services start together',
  async ({ onTestFinished }) => {
    const deployment = await createDeployment('deployed');
    const databases = await times(12, () => connectDatabase(SCHEMAS, storeOf(deployment)));
    onTestFinished(() => Promise.all(databases.map((database) => database.close())).then(deployment.close));
    const applied = await Promise.all(databases.map(migrate));
    expect(applied.flat().sort()).toEqual(knownMigrations(databases[0]).sort());
    expect(await deployment.json(['migrate'])).toEqual({ applied: [] });
  },
);
