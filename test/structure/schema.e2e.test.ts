import { afterAll, beforeAll, expect, it } from 'vitest';
import { SCHEMAS } from '../../dist/apps/cli/src/schemas.js';
import { openDatabase } from '../../dist/libs/platform/src/database/index.js';
import { TABLE_WITHOUT_KEY_INDEX } from '../../dist/libs/seasons/src/tables/index.js';
import { storeOf } from '../platform/database/stores.js';
import { createDeployment, MODES } from '../support/deployment.js';
import { describeStatement, findStatements } from './statements.js';

let deployment, database;
beforeAll(async () => {
  deployment = await createDeployment(MODES.at(-1));
  database = await openDatabase(SCHEMAS, storeOf(deployment));
});
afterAll(async () => {
  await database?.close();
  await deployment?.close();
});

it('has an entity for every table, with the same columns, types and keys', async () => {
  const { driver, entityMetadatas } = database.dataSource;
  const names = await database.query(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'migrations'`,
  );
  const runner = database.dataSource.createQueryRunner();
  const tables = await runner
    .getTables(names.map(({ tablename }) => tablename))
    .finally(() => runner.release());
  const describe = (table, name, column) =>
    `${table}.${name} ${driver.normalizeType(column)}${column.isArray ? '[]' : ''}` +
    `${column.isNullable ? '' : ' not null'}${column.isPrimary && table !== TABLE_WITHOUT_KEY_INDEX ? ' key' : ''}`;
  const migrated = tables.flatMap(({ name, columns }) =>
    columns.map((column) => describe(name, column.name, column)),
  );
  const described = entityMetadatas
    .filter(({ tableType }) => tableType !== 'view')
    .flatMap(({ tableName, columns }) =>
      columns.map((column) => describe(tableName, column.databaseName, column)),
    );
  expect(described.sort()).toEqual(migrated.sort());
});

it('accepts every statement, and gives each the keys of its row type', async () => {
  const statements = await findStatements();
  const fixed = statements.filter(({ text }) =>
    /^\s*\(?(SELECT|INSERT|UPDATE|DELETE|WITH)\b/.test(text ?? ''),
  );
  const problems = [];
  for (const { place, text, keys } of fixed) {
    try {
      const columns = await database.withConnection((client) => describeStatement(client, text));
      for (const key of keys) if (!columns.includes(key)) problems.push(`${place} returns no "${key}"`);
    } catch (error) {
      problems.push(`${place}: ${error.message}`);
    }
  }
  expect(problems).toEqual([]);
  // The rest are put together from their arguments, and the tests of their features run them.
  expect(fixed.length / statements.length).toBeGreaterThan(0.6);
});
