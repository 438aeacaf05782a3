// Private PostgreSQL and RabbitMQ servers on loopback, for tests, chaos runs and benchmarks.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { until } from './until.js';

const run = promisify(execFile);

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

const onPath = (program) =>
  (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, program));
const versionsIn = (folder) =>
  existsSync(folder) ? readdirSync(folder).sort((a, b) => b.localeCompare(a, 'en', { numeric: true })) : [];

export function findPostgres() {
  const debian = versionsIn('/usr/lib/postgresql').map(
    (version) => `/usr/lib/postgresql/${version}/bin/initdb`,
  );
  const initdb = [...onPath('initdb'), ...debian].find(existsSync);
  return initdb && path.dirname(realpathSync(initdb));
}

// Debian's wrapper on PATH switches user and ignores private folders, so its real script comes first.
export function findRabbit() {
  const script = ['/usr/lib/rabbitmq/bin/rabbitmq-server', ...onPath('rabbitmq-server')].find(existsSync);
  return script && path.dirname(realpathSync(script));
}

/** `durable: false` trades crash safety of the machine, which no test needs, for speed. */
export async function startPostgres({ durable = false } = {}) {
  const bin = findPostgres();
  const folder = mkdtempSync(path.join(os.tmpdir(), 'sluice-postgres-'));
  // initdb refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const as = (program, ...args) => run(path.join(bin, program), args, { ...user, cwd: folder });
  const data = path.join(folder, 'data');
  const port = await freePort();
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -c max_connections=300${durable ? '' : ' -c fsync=off'}`;
  const control = (...args) =>
    as('pg_ctl', '-D', data, '-l', path.join(folder, 'log'), '-o', options, '-w', ...args);
  await as('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  await control('start');
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    port,
    restart: (mode = 'fast') => control('restart', '-m', mode),
    async stop() {
      await control('stop', '-m', 'immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

// Erlang's spinning schedulers make a start take minutes on a busy machine.
const ERLANG_FLAGS = '+sbwt none +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}';

export async function startRabbit() {
  const bin = findRabbit();
  const folder = mkdtempSync(path.join(os.tmpdir(), 'sluice-rabbit-'));
  const [port, managementPort, distributionPort, epmdPort] = await Promise.all([1, 2, 3, 4].map(freePort));
  const file = (name, text) => (writeFileSync(path.join(folder, name), text), path.join(folder, name));
  const env = {
    ...process.env,
    HOME: folder,
    ERL_EPMD_PORT: String(epmdPort),
    ERL_EPMD_ADDRESS: '127.0.0.1',
    RABBITMQ_NODENAME: `sluice-${port}@localhost`,
    RABBITMQ_DIST_PORT: String(distributionPort),
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: ERLANG_FLAGS,
    RABBITMQ_CTL_ERL_ARGS: ERLANG_FLAGS,
    RABBITMQ_CONFIG_FILE: file(
      'rabbitmq.conf',
      `listeners.tcp.1 = 127.0.0.1:${port}\nmanagement.tcp.ip = 127.0.0.1\nmanagement.tcp.port = ${managementPort}\n`,
    ),
    RABBITMQ_CONF_ENV_FILE: file('rabbitmq-env.conf', ''),
    RABBITMQ_ENABLED_PLUGINS_FILE: file('enabled_plugins', '[rabbitmq_management].'),
    RABBITMQ_MNESIA_BASE: path.join(folder, 'data'),
    RABBITMQ_LOG_BASE: path.join(folder, 'log'),
    RABBITMQ_PID_FILE: path.join(folder, 'pid'),
  };
  const managementUrl = `http://guest:guest@127.0.0.1:${managementPort}`;
  const epmd = spawn('epmd', [], { env, stdio: 'ignore' });
  let server;
  const boot = async () => {
    server = spawn(path.join(bin, 'rabbitmq-server'), [], {
      env,
      cwd: folder,
      stdio: 'ignore',
      detached: true,
    });
    const listens = async () => {
      const { listeners } = await management(managementUrl, 'GET', 'overview').catch(() => ({}));
      return listeners?.some(({ protocol }) => protocol === 'amqp');
    };
    await until(listens, { what: 'RabbitMQ to start', timeoutMs: 170_000, everyMs: 300 });
  };
  const halt = async (signal) => {
    const exited = once(server, 'exit');
    process.kill(signal === 'SIGKILL' ? -server.pid : server.pid, signal);
    await exited;
  };
  await boot();
  return {
    url: `amqp://guest:guest@127.0.0.1:${port}`,
    managementUrl,
    port,
    control: (...args) => run(path.join(bin, 'rabbitmqctl'), args, { env, cwd: folder }),
    /** `empty` brings the broker back with no queues, exchanges or virtual hosts but `/`. */
    async restart({ empty = false } = {}) {
      await halt(empty ? 'SIGKILL' : 'SIGTERM');
      if (empty) rmSync(env.RABBITMQ_MNESIA_BASE, { recursive: true, force: true, maxRetries: 5 });
      await boot();
    },
    async stop() {
      await halt('SIGKILL');
      epmd.kill('SIGKILL');
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Calls RabbitMQ's management API. */
export async function management(managementUrl, method, route, body) {
  const { origin, username, password } = new URL(managementUrl);
  const response = await fetch(`${origin}/api/${route}`, {
    method,
    headers: {
      authorization: `Basic ${btoa(`${username}:${password}`)}`,
      'content-type': 'application/json',
    },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${route} answered ${response.status}: ${text}`);
  return text ? JSON.parse(text) : undefined;
}
