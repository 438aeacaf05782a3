// PostgreSQL as sites really run it: behind a pooler, with TLS, and with defaults of their own.
import { execFileSync } from 'node:child_process';
import { chownSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { createSeasons } from '../../seasons/harness.js';
import { sluice as command } from '../../support/cli.js';
import { createDeployment, hasServers, MODES, scratchFolder } from '../../support/deployment.js';
import { startPgBouncer } from '../../support/pgbouncer.js';
import { startPostgres } from '../../support/private-servers.js';
import { serverSql } from '../../support/server-sql.js';
import { hasTool } from '../../support/tools.js';
import { until } from '../../support/until.js';

const UNUSUAL_DEFAULTS = [
  `DateStyle = 'SQL, DMY'`,
  `TimeZone = 'Pacific/Kiritimati'`,
  `default_transaction_isolation = 'serializable'`,
];

describe.runIf(hasServers)('a season on a server with unusual defaults', () => {
  it.for(['directly', 'through PgBouncer'])('is whole %s', async (way, { onTestFinished, skip }) => {
    const isPooled = way !== 'directly';
    skip(isPooled && !hasTool('pgbouncer'));
    const seasons = await createSeasons('deployed');
    const { sluice } = seasons;
    onTestFinished(() => seasons.close());
    const name = new URL(sluice.env.DATABASE_URL).pathname.slice(1);
    for (const setting of UNUSUAL_DEFAULTS) await sluice.sql(`ALTER DATABASE ${name} SET ${setting}`);
    const pooler = isPooled ? await startPgBouncer(sluice.env.DATABASE_URL) : undefined;
    onTestFinished(() => pooler?.stop());
    const env = pooler && { DATABASE_URL: pooler.url };

    const { code, stderr } = await sluice.run(['source', '2023', '--wait'], { env });
    expect(code, stderr).toBe(0);
    expect((await sluice.run(['backup', path.join(scratchFolder(), 'a.backup')], { env })).code).toBe(0);
    const [run] = await sluice.json(['sql', 'SELECT started_at FROM sourcing_runs'], { env });
    expect(Date.now() - Date.parse(run.started_at)).toBeLessThan(3_600_000);
    if (pooler) expect(await serverSql(pooler.url)('SHOW jit')).toEqual([{ jit: 'on' }]);
    await sluice.sql(`ALTER DATABASE ${name} RESET ALL`);
    await seasons.expectTruth();
  });
});

it.runIf(hasServers)('takes sslmode as psql does', async ({ onTestFinished }) => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const sql = serverSql(postgres.url);
  const [{ data_directory: data }] = await sql('SHOW data_directory');
  const [key, certificate] = ['server.key', 'server.crt'].map((name) => path.join(data, name));
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=db', '-days', '2'];
  execFileSync('openssl', [...request, '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  const { uid, gid } = statSync(data);
  chownSync(key, uid, gid);
  await sql('ALTER SYSTEM SET ssl = on');
  await postgres.restart();

  const connect = (query, env = {}) =>
    command(['sql', 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()', '--json'], {
      env: { DATABASE_URL: `${postgres.url}?${query}`, ...env },
    });
  const ENCRYPTED = { code: 0, stdout: '[{"ssl":true}]\n', stderr: '' };
  expect(await connect('sslmode=require')).toMatchObject(ENCRYPTED);
  expect(await connect('', { PGSSLMODE: 'require' })).toMatchObject(ENCRYPTED);
  expect(await connect(`sslmode=verify-ca&sslrootcert=${certificate}`)).toMatchObject(ENCRYPTED);
  expect((await connect('sslmode=verify-full')).stderr).toMatch(/add sslrootcert=FILE.*self-signed/);
  expect((await connect(`sslmode=verify-full&sslrootcert=${certificate}`)).stderr).toContain(
    'does not match',
  );
});

describe.each(MODES)('sluice sql, %s', (mode) => {
  it('keeps columns that share a name', async ({ onTestFinished }) => {
    const sluice = await createDeployment(mode);
    onTestFinished(() => sluice.close());
    expect(await sluice.json(['sql', 'SELECT 1 AS name, 2 AS name, 3 AS name_2, 4 AS name'])).toEqual([
      { name: 1, name_3: 2, name_2: 3, name_4: 4 },
    ]);
  });
});

it.runIf(hasServers)('ends a statement on the server with its client', async ({ onTestFinished }) => {
  const sluice = await createDeployment('deployed');
  onTestFinished(() => sluice.close());
  const sleepers = async () =>
    (
      await sluice.sql(
        `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`,
      )
    ).length;
  const query = sluice.spawn(['sql', 'SELECT pg_sleep(3000)']);
  await until(sleepers);
  await query.stop('SIGINT');
  await expect.poll(sleepers, { timeout: 60_000 }).toBe(0);
});
