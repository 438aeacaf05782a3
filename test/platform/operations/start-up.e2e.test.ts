import { once } from 'node:events';
import net from 'node:net';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { spawnSluice } from '../../support/cli.js';
import { createDeployment, hasServers } from '../../support/deployment.js';
import { until } from '../../support/until.js';

const DROP_WAITING = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND wait_event_type = 'Lock'`;

it.runIf(hasServers)('sluice up outlasts a database that goes away while the services start', async () => {
  const sluice = await createDeployment('deployed');
  onTestFinished(sluice.close);
  await sluice.json(['migrate']);
  const blocker = new pg.Client(sluice.env.DATABASE_URL);
  await blocker.connect();
  // The lock holds the start at its last step, the first heartbeat.
  await blocker.query('BEGIN; LOCK service_instances IN SHARE MODE');

  const starting = sluice.up();
  await until(async () => (await sluice.sql(DROP_WAITING)).length > 0);
  await blocker.end();

  const running = await starting;
  await until(() => running.stderr.includes('Waiting for the database'));
  expect((await sluice.api('GET', '/api/datasets')).status).toBe(200);
  expect((await sluice.api('GET', '/metrics')).status).toBe(200);
  expect((await running.stop()).code).toBe(0);
});

it('sluice up waits for a database whose proxy drops each connection', async () => {
  // A connection that is closed once it has spoken has no error code, unlike one that is reset.
  const front = net.createServer((client) =>
    client.on('error', () => undefined).once('data', () => client.end()),
  );
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());
  const DATABASE_URL = `postgres://postgres@127.0.0.1:${front.address().port}/sluice`;

  const running = spawnSluice(['up', '--only', 'tier-scheduler'], { env: { DATABASE_URL } });
  onTestFinished(async () => void (await running.stop('SIGKILL')));
  await until(() => running.stderr.includes('Connection terminated unexpectedly'));
  expect(running.stderr).toContain('Waiting for the database');
});

it.runIf(hasServers)('a command that loses its database says so, without a stack', async () => {
  const sluice = await createDeployment('deployed');
  onTestFinished(sluice.close);
  await sluice.json(['migrate']);
  const blocker = new pg.Client(sluice.env.DATABASE_URL);
  await blocker.connect();
  await blocker.query('BEGIN; LOCK plays');

  const rebuilding = sluice.run(['rebuild']);
  await until(async () => (await sluice.sql(DROP_WAITING)).length > 0);
  await blocker.end();
  const { code, stderr } = await rebuilding;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/error: The command was cut short: .*terminat/)]);
  expect(stderr).not.toMatch(/^ +at /m);
});
