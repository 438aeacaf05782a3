import { SluiceError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import path from 'node:path';
import { EngineStoppedError } from './backend.js';
import { refuseInnerFolder } from './data-dir.js';
import type { Session } from './engine.js';
import { elect } from './folder-election.js';
import { FolderOwner, type OwnerGreeting } from './folder-owner.js';
import { endsIdle, failureIn, FAREWELL, readFrames, writeFrame } from './frames.js';

class OwnerLeft extends Error {}

/** Where the owner names itself, since one that is suspended cannot say. */
const PID_FILE = 'owner.pid';
const GREETING_PATIENCE_MS = 3000;
const REPLY_PATIENCE_MS = 10_000;

/** Waits for the folder's owner, and says so once if that takes long. */
async function awaitOwner<T>(folder: string, patienceMs: number, answer: Promise<T>): Promise<T> {
  const timer = setTimeout(async () => {
    const pid = Number(await readFile(path.join(folder, PID_FILE), 'utf8').catch(() => ''));
    log.warn(
      `Waiting for ${pid ? `process ${pid}` : 'another process'}, which has the data folder ${folder} open. ` +
        `It is busy or suspended${pid ? `; "kill -CONT ${pid}" resumes a suspended one` : ''}.`,
    );
  }, patienceMs);
  return answer.finally(() => clearTimeout(timer));
}

function guestSession(folder: string, socket: Socket, frames: AsyncGenerator<Buffer, void>): Session {
  // Reading ahead shows that the owner has died before a request is sent into the void.
  let hasEnded = false;
  const readAhead = () => frames.next().then(({ value }) => ((hasEnded = !value), value));
  let nextFrame = readAhead();
  return {
    async send(request) {
      if (hasEnded) throw new OwnerLeft();
      writeFrame(socket, request);
      const reply = await awaitOwner(folder, REPLY_PATIENCE_MS, nextFrame);
      if (!reply) throw new Error('Connection terminated: the process that owned the data folder stopped');
      if (reply.equals(FAREWELL)) throw new OwnerLeft();
      const failure = failureIn(reply);
      if (failure) throw new EngineStoppedError(failure);
      nextFrame = readAhead();
      return reply;
    },
    end: async () => void socket.destroy(),
  };
}

/** A data folder, opened by this process or reached through the process that has it open. */
export class EmbeddedStore {
  private ownership?: { owner: FolderOwner; resign(): Promise<void> };

  private constructor(
    readonly folder: string,
    private readonly isResident: boolean,
  ) {}

  static async open(dataDir: string, isResident: boolean): Promise<EmbeddedStore> {
    refuseInnerFolder(dataDir);
    try {
      await mkdir(dataDir, { recursive: true, mode: 0o700 });
    } catch (cause) {
      throw new SluiceError(`Cannot use ${path.resolve(dataDir)} as SLUICE_DATA_DIR`, { cause });
    }
    return new EmbeddedStore(await realpath(dataDir), isResident);
  }

  get isOwner(): boolean {
    return this.ownership !== undefined;
  }

  /** A session that moves to the next owner, perhaps this process, when the present one leaves. */
  async openSession(): Promise<Session> {
    let session = await this.reachOwner();
    let isIdle = true;
    return {
      send: async (request) => {
        for (;;) {
          try {
            const reply = await session.send(request);
            isIdle = endsIdle(reply);
            return reply;
          } catch (error) {
            if (!(error instanceof OwnerLeft)) throw error;
            if (!isIdle) throw new Error('Connection terminated in a transaction', { cause: error });
            await session.end();
            session = await this.reachOwner();
          }
        }
      },
      end: () => session.end(),
    };
  }

  async close(): Promise<void> {
    await this.ownership?.owner.leave(this.ownership.resign);
  }

  private async reachOwner(): Promise<Session> {
    while (!this.ownership) {
      const owner = new FolderOwner(this.folder, this.isResident);
      const election = elect(this.folder, (guest) => {
        const elected = election.then((outcome) => 'server' in outcome);
        owner.serveGuest(guest, elected).catch(() => guest.destroy());
      });
      const outcome = await election;
      if ('server' in outcome) {
        this.ownership = { owner, resign: outcome.resign };
        // It only serves a message, so a full disk is left for the engine to report.
        await writeFile(path.join(this.folder, PID_FILE), String(process.pid)).catch(() => undefined);
      } else {
        const session = await this.greet(outcome.ownerSocket);
        if (session) return session;
      }
    }
    return this.ownership.owner.engine.openSession();
  }

  private async greet(socket: Socket): Promise<Session | undefined> {
    socket.on('error', () => socket.destroy());
    const frames = readFrames(socket);
    const { value: frame } = await awaitOwner(this.folder, GREETING_PATIENCE_MS, frames.next());
    if (!frame) return undefined;
    const greeting = JSON.parse(frame.toString()) as OwnerGreeting;
    if (greeting.isResident && this.isResident) {
      socket.destroy();
      throw new SluiceError(
        `Another "sluice up" (process ${greeting.pid}) already owns the data folder ${this.folder}. ` +
          'Stop it, or set SLUICE_DATA_DIR to another folder.',
      );
    }
    return guestSession(this.folder, socket, frames);
  }
}
