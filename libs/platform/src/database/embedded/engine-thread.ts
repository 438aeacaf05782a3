// PGlite blocks the thread that calls it, so it runs here, where it holds up no timer, signal or health check.
import { PGlite } from '@electric-sql/pglite';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { DurableFiles, SYNC_SETTINGS, syncFolder, syncTree } from './durable-files.js';
import { endsIdle } from './frames.js';

export interface EngineStart {
  dataDir: string;
  /** The archive of an empty store to start from, when the folder has no store yet. */
  template?: string;
}

/** A reply in PostgreSQL's wire protocol (empty for starting and closing), or why the engine has died. */
export type EngineMessage = { reply: Uint8Array } | { fatal: string };

/** A single backend has no checkpointer, so nothing else would ever free its write-ahead log. */
const WAL_BYTES_BETWEEN_CHECKPOINTS = 48 * 2 ** 20;
const WAL_CHECK_MS = 500;
/** The engine zeroes all of its buffers at each start. The system's own cache holds the rest of the store. */
const BUFFERS = 'shared_buffers=32MB';
const WAL_SETTINGS = ['min_wal_size=32MB', 'max_wal_size=64MB'];
const SETTINGS = [BUFFERS, 'TimeZone=UTC', 'DateStyle=ISO', ...WAL_SETTINGS, ...SYNC_SETTINGS];
const NO_FSYNC = '-F';
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== NO_FSYNC),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

const port = parentPort!;
const post = (message: EngineMessage) => port.postMessage(message);
const { dataDir, template } = workerData as EngineStart;

// After such an error PGlite spins for ever, so the word has to leave from inside the call.
function watchLog(line: string): boolean {
  const fatal = /^[\d:. -]*\w* \[\d+\] (?:PANIC|FATAL): +(.*)|^(Aborted\(.*)/.exec(line);
  if (fatal) post({ fatal: fatal[1] ?? fatal[2]! });
  return false;
}

/** Made aside and then renamed, so that a kill or a power cut leaves no half-made store. */
async function createStore(archive: string): Promise<void> {
  const draft = `${dataDir}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  const { extract } = await import('tar');
  extract({ file: archive, cwd: draft, sync: true, strict: true, preserveOwner: false });
  syncTree(draft);
  await rename(draft, dataDir);
  syncFolder(path.dirname(dataDir));
  syncFolder(path.resolve(dataDir, '../..'));
}

if (template) await createStore(template);
// What a query that was ended had spilled to disk, and a lock file that a power cut may have left empty.
for (const leftover of ['base/pgsql_tmp', 'postmaster.pid'])
  await rm(path.join(dataDir, leftover), { recursive: true, force: true });
const pglite = await PGlite.create({
  fs: new DurableFiles(dataDir),
  startParams: START_PARAMS,
  onStderr: watchLog,
});

let walCheckedAt = 0;

async function boundWal(): Promise<void> {
  if (performance.now() - walCheckedAt < WAL_CHECK_MS) return;
  const [wal] = await pglite.exec(
    `SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > ${WAL_BYTES_BETWEEN_CHECKPOINTS}`,
  );
  if (wal!.rows.length > 0) await pglite.exec('CHECKPOINT');
  walCheckedAt = performance.now();
}

async function answer(request: Uint8Array | 'close'): Promise<void> {
  if (request === 'close') {
    await pglite.close();
    return post({ reply: new Uint8Array() });
  }
  const chunks: Uint8Array[] = [];
  // Unlike `execProtocolRaw`, this keeps no copy of the rows.
  await pglite.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => chunks.push(bytes.slice()),
  });
  const reply = chunks.length === 1 ? chunks[0]! : new Uint8Array(Buffer.concat(chunks));
  const isIdle = endsIdle(reply);
  port.postMessage({ reply }, [reply.buffer as ArrayBuffer]);
  // A checkpoint that fails, as on a full disk, is tried again; the statements that need the room say so.
  if (isIdle) await boundWal().catch(() => undefined);
}

let latest = Promise.resolve();
port.on('message', (request: Uint8Array | 'close') => (latest = latest.then(() => answer(request))));
post({ reply: new Uint8Array() });
