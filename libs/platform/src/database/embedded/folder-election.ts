import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod, link, mkdtemp, readdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';

/**
 * Picks the one process that may open a data folder. The lock is a listening socket, so it ends with its
 * process. Sockets are numbered and the highest rules: a dead one is never replaced, only succeeded, so two
 * processes that find it dead at the same moment cannot both win.
 */
export type Election = { server: net.Server; resign(): Promise<void> } | { ownerSocket: net.Socket };

const MAX_SOCKET_FOLDER_BYTES = 70;
const NOBODY_LISTENS = ['ECONNREFUSED', 'ENOENT', 'ENOTSOCK', 'ECONNRESET'];

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? '';
const socketName = (term: number) => `owner-${term}.sock`;

async function connect(address: string): Promise<net.Socket | undefined> {
  const socket = net.connect(address);
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    if (NOBODY_LISTENS.includes(codeOf(error))) return undefined;
    throw error;
  }
}

async function listen(address: string, onGuest: (socket: net.Socket) => void): Promise<net.Server> {
  const server = net.createServer(onGuest).listen(address).unref();
  await once(server, 'listening');
  return server;
}

async function termsIn(folder: string): Promise<number[]> {
  const names = await readdir(folder);
  return names.flatMap((name) => /^owner-(\d+)\.sock$/.exec(name)?.[1] ?? []).map(Number);
}

async function standFor(
  term: number,
  folder: string,
  shortPath: string,
  onGuest: (socket: net.Socket) => void,
) {
  const draft = `draft-${randomBytes(4).toString('hex')}`;
  const seat = path.join(folder, socketName(term));
  const server = await listen(path.join(shortPath, draft), onGuest);
  try {
    await chmod(path.join(folder, draft), 0o600);
    await link(path.join(folder, draft), seat);
  } catch (error) {
    server.close();
    if (codeOf(error) === 'EEXIST') return undefined;
    throw error;
  } finally {
    await rm(path.join(folder, draft), { force: true });
  }
  const terms = await termsIn(folder);
  if (terms.some((other) => other > term)) {
    server.close();
    return undefined;
  }
  const past = terms.filter((other) => other < term);
  await Promise.all(past.map((other) => rm(path.join(folder, socketName(other)), { force: true })));
  const resign = async () => {
    // A plain file keeps the number, and unlike a socket it can be copied with the folder.
    await writeFile(path.join(folder, draft), '');
    await rename(path.join(folder, draft), seat);
    server.close();
  };
  return { server, resign };
}

async function electBySocket(folder: string, onGuest: (socket: net.Socket) => void): Promise<Election> {
  // A socket's path holds about 100 bytes, so a deep folder is reached through a link.
  const isDeep = Buffer.byteLength(folder) > MAX_SOCKET_FOLDER_BYTES;
  const linkFolder = isDeep
    ? await mkdtemp('/tmp/sluice-').catch(() => mkdtemp(`${os.tmpdir()}/s`))
    : undefined;
  const shortPath = linkFolder ? path.join(linkFolder, 'data') : folder;
  if (linkFolder) await symlink(folder, shortPath);
  try {
    for (;;) {
      const latest = Math.max(0, ...(await termsIn(folder)));
      const ownerSocket = await connect(path.join(shortPath, socketName(latest)));
      if (ownerSocket) return { ownerSocket };
      const won = await standFor(latest + 1, folder, shortPath, onGuest);
      if (won) return won;
    }
  } finally {
    if (linkFolder) await rm(linkFolder, { recursive: true });
  }
}

// Windows removes a pipe with its process, so the first to listen wins.
async function electByPipe(folder: string, onGuest: (socket: net.Socket) => void): Promise<Election> {
  const pipe = `\\\\.\\pipe\\sluice-${createHash('sha256').update(folder.toLowerCase()).digest('hex')}`;
  for (;;) {
    const ownerSocket = await connect(pipe);
    if (ownerSocket) return { ownerSocket };
    try {
      const server = await listen(pipe, onGuest);
      return { server, resign: async () => void server.close() };
    } catch (error) {
      if (codeOf(error) !== 'EADDRINUSE') throw error;
    }
  }
}

export const elect = process.platform === 'win32' ? electByPipe : electBySocket;
