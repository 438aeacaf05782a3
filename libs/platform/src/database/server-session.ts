// How Sluice sets up its connections to a server. PgBouncer refuses start-up parameters, and in transaction
// mode shares a session among clients, so whatever Sluice relies on is set in a way that survives both.
import type { ClientBase, PoolConfig } from 'pg';

const QUERY_TIMEOUT_MS = 45_000;
const IDLE_TRANSACTION_TIMEOUT_MS = 30_000;
const KEEPALIVE_SECONDS = 10;

/** The driver reads dates only in ISO form. PgBouncer carries these two from one session to the next. */
const FORMATS = `SET DateStyle = 'ISO'; SET TimeZone = 'UTC'`;

const OWN_SESSION_SETTINGS = {
  // Compiling costs more than it saves on short queries over tables that grow fast.
  jit: 'off',
  // A client that vanishes in mid-statement is not idle, and by default would keep its locks for two hours.
  tcp_keepalives_idle: KEEPALIVE_SECONDS,
  tcp_keepalives_interval: KEEPALIVE_SECONDS,
  tcp_keepalives_count: 3,
  // A statement ends with its client.
  client_connection_check_interval: 1000,
};

async function prepareSession(client: ClientBase): Promise<void> {
  await client.query(FORMATS);
  // A pooler makes up the process id that it gives a client, and its sessions are not Sluice's to change.
  const { processID } = client as ClientBase & { processID: number };
  await client.query(
    `SELECT set_config(key, value, false) FROM json_each_text($1)
     WHERE pg_backend_pid() = $2 AND (key <> 'client_connection_check_interval' OR version() !~* 'windows|msvc|visual')`,
    [JSON.stringify(OWN_SESSION_SETTINGS), processID],
  );
}

export const POOL_OPTIONS: PoolConfig = {
  keepAlive: true,
  keepAliveInitialDelayMillis: KEEPALIVE_SECONDS * 1000,
  idleTimeoutMillis: 60_000,
  query_timeout: QUERY_TIMEOUT_MS,
  onConnect: prepareSession,
};

/** Claims need READ COMMITTED, whatever the server's default, and a client that hangs must not keep its locks. */
export const transactionSettings = (isLong: boolean) =>
  `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off;
   SET LOCAL idle_in_transaction_session_timeout = ${isLong ? 0 : IDLE_TRANSACTION_TIMEOUT_MS}`;

/** Makes `sslmode` and PGSSLMODE mean what they mean to psql. Left alone, the driver reads `require` as `verify-full`. */
export function withLibpqSslMode(url: string, env = process.env): string {
  const [address, query] = url.split(/\?(.*)/s);
  const given = new URLSearchParams(query);
  const mode = given.get('sslmode') ?? env.PGSSLMODE;
  const root = given.get('sslrootcert') ?? env.PGSSLROOTCERT;
  const isRenamed = mode === 'require' || mode === 'prefer' || (mode?.startsWith('verify-') && root);
  if (!isRenamed || given.has('uselibpqcompat')) return url;
  given.set('sslmode', mode!);
  if (root) given.set('sslrootcert', root);
  given.set('uselibpqcompat', 'true');
  return `${address}?${given.toString().replaceAll('+', '%20')}`;
}
