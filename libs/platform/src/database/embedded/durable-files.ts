// PGlite's own file system for Node has no fsync, so a power cut could lose or damage a store.
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { closeSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import path from 'node:path';

/** What PostgreSQL needs to sync through `DurableFiles`. PGlite's `fdatasync` does nothing. */
export const SYNC_SETTINGS = ['fsync=on', 'wal_sync_method=fsync'];

/** The parts of Emscripten's file system for Node that a sync needs. Only an open file has `nfd`. */
interface NodeFiles {
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

function syncPath(target: string, flags: string): void {
  const descriptor = openSync(target, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its entries by itself.
  if (process.platform !== 'win32') syncPath(folder, 'r');
}

export function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(path.join(folder, entry.name));
    else syncPath(path.join(folder, entry.name), 'r+');
  }
  syncFolder(folder);
}

function addFsync(module: unknown): void {
  const files = (module as { NODEFS: NodeFiles }).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }) => {
    files.tryFSOperation(() => (nfd === undefined ? syncFolder(files.realPath(node)) : fsyncSync(nfd)));
    return 0;
  };
}

export class DurableFiles extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}
