import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { sluice, spawnSluice } from './cli.js';
import { checkAnswer } from './open-api.js';
import { management } from './private-servers.js';
import { serverSql } from './server-sql.js';
import { until } from './until.js';

const sharedServers = () => ({
  databaseUrl: process.env.SLUICE_TEST_DATABASE_URL,
  amqpUrl: process.env.SLUICE_TEST_AMQP_URL,
  managementUrl: process.env.SLUICE_TEST_MANAGEMENT_URL,
});

export const hasServers = Boolean(process.env.SLUICE_TEST_AMQP_URL);

/** For `describe.each`: the ways to run that this machine can test. */
export const MODES = hasServers ? ['embedded', 'deployed'] : ['embedded'];

pg.types.setTypeParser(pg.types.builtins.INT8, Number);

export const scratchFolder = () =>
  mkdtempSync(path.join(process.env.SLUICE_TEST_SCRATCH ?? os.tmpdir(), 'sluice-'));

// Making an embedded store takes many seconds, and copying one does not.
async function emptyStore() {
  const template = path.join(process.env.SLUICE_TEST_SCRATCH ?? scratchFolder(), 'empty-store');
  if (!existsSync(template)) {
    const draft = scratchFolder();
    const made = await sluice(['sql', 'SELECT 1'], { env: { SLUICE_DATA_DIR: draft } });
    if (made.code !== 0) throw new Error(made.stderr);
    if (!existsSync(template)) renameSync(draft, template);
  }
  const folder = scratchFolder();
  cpSync(template, folder, { recursive: true });
  return {
    env: { SLUICE_DATA_DIR: folder },
    remove: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

async function emptyDatabaseAndVhost({ databaseUrl, amqpUrl, managementUrl }) {
  const name = `sluice_${randomBytes(6).toString('hex')}`;
  const broker = (method, route, body) => management(managementUrl, method, route, body);
  await serverSql(databaseUrl)(`CREATE DATABASE ${name}`);
  await broker('PUT', `vhosts/${name}`);
  await broker('PUT', `permissions/${name}/${new URL(amqpUrl).username}`, {
    configure: '.*',
    write: '.*',
    read: '.*',
  });
  return {
    env: { DATABASE_URL: new URL(`/${name}`, databaseUrl).href, AMQP_URL: new URL(`/${name}`, amqpUrl).href },
    queues: () => broker('GET', `queues/${name}`),
    async remove() {
      await broker('DELETE', `vhosts/${name}`);
      await serverSql(databaseUrl)(`DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

const STORES = {
  embedded: emptyStore,
  deployed: emptyDatabaseAndVhost,
  // The database as it is, which stays afterwards.
  given: ({ databaseUrl }) => ({ env: { DATABASE_URL: databaseUrl }, remove: async () => undefined }),
};

/**
 * An empty Sluice, used as a user would: `embedded` has a data folder, `deployed` a database and a vhost.
 * Call `close()` when done.
 */
export async function createDeployment(mode, extraEnv = {}, servers = sharedServers()) {
  const store = await STORES[mode](servers);
  // A closed loopback port, so that no test can reach ESPN by forgetting to name a simulator.
  const env = { PORT: '0', ESPN_BASE_URL: 'http://127.0.0.1:1', ...store.env, ...extraEnv };
  const processes = [];
  let guestDatabase;

  const deployment = {
    env,
    url: undefined,
    queues: store.queues,

    spawn(args, options = {}) {
      const running = spawnSluice(args, { ...options, env: { ...env, ...options.env } });
      processes.push(running);
      return running;
    },

    run: (args, options) => deployment.spawn(args, options).exited,

    /** Runs a command that must succeed, and gives its `--json` result. */
    async json(args, options) {
      const { code, stdout, stderr } = await deployment.run([...args, '--json'], options);
      if (code !== 0) throw new Error(`sluice ${args.join(' ')} exited with ${code}:\n${stderr}\n${stdout}`);
      return JSON.parse(stdout);
    },

    /** Starts `sluice up`, with all services or those named, and waits until it is ready. */
    async up(only, options) {
      const running = deployment.spawn(
        ['up', '--json', ...(only ? ['--only', [only].flat().join(',')] : [])],
        options,
      );
      await until(() => running.stdout.includes('\n') || running.code !== undefined, { what: 'sluice up' });
      if (running.code !== undefined)
        throw new Error(`sluice up exited with ${running.code}:\n${running.stderr}`);
      const { url, services } = JSON.parse(running.stdout);
      if (services.includes('provider-api')) deployment.url = url;
      return Object.assign(running, { url });
    },

    /** Calls the API of the running provider-api, and gives `{ status, headers, body }`. */
    async api(method, route, body, headers = {}) {
      const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
      const response = await fetch(deployment.url + route, {
        method,
        headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
        body: isRaw ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
      const answer = {
        status: response.status,
        headers: response.headers,
        body: isJson && text ? JSON.parse(text) : text,
      };
      checkAnswer(method, route, answer);
      return answer;
    },

    /** Rows of a query. With `sluice up` running on an embedded store, it goes through that process. */
    async sql(text, values) {
      if (mode !== 'embedded') return serverSql(store.env.DATABASE_URL)(text, values);
      const { connectDatabase } = await import('../../dist/libs/platform/src/database/index.js');
      const database = await (guestDatabase ??= connectDatabase([], {
        settings: { dataDir: env.SLUICE_DATA_DIR },
      }));
      try {
        return await database.query(text, values);
      } finally {
        // This process must not keep the folder from the commands under test.
        if (database.embedded.isOwner) await closeGuest();
      }
    },

    async close() {
      await closeGuest();
      await Promise.all(processes.map((running) => running.stop('SIGKILL')));
      await store.remove();
    },
  };

  async function closeGuest() {
    const closing = guestDatabase;
    guestDatabase = undefined;
    await (await closing)?.close();
  }

  return deployment;
}
