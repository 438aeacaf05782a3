import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { freePort } from './private-servers.js';
import { serverSql } from './server-sql.js';
import { toolPath } from './tools.js';
import { until } from './until.js';

/** A private PgBouncer in transaction mode, with its default start-up parameters, in front of one database. */
export async function startPgBouncer(databaseUrl) {
  const server = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(path.join(os.tmpdir(), 'sluice-pgbouncer-'));
  chmodSync(folder, 0o755);
  const login = `user=${server.username}${server.password && ` password=${server.password}`}`;
  const settings = [
    '[databases]',
    `pooled = host=${server.hostname} port=${server.port || 5432} dbname=${server.pathname.slice(1)} ${login}`,
    '[pgbouncer]',
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any`,
    'pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1',
  ];
  writeFileSync(path.join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  const child = spawn(toolPath('pgbouncer'), [...user, path.join(folder, 'pgbouncer.ini')], {
    stdio: 'ignore',
  });
  const url = `postgres://postgres@127.0.0.1:${port}/pooled`;
  await until(() => serverSql(url)('SELECT 1').catch(() => false), { what: 'PgBouncer to start' });
  return {
    url,
    async stop() {
      child.kill('SIGKILL');
      await once(child, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
