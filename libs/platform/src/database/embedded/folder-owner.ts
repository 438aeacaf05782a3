import type { Socket } from 'node:net';
import { endsIdle, Engine, type Session } from './engine.js';
import { FAREWELL, readFrames, writeFrame } from './frames.js';

export interface OwnerGreeting {
  pid: number;
  isResident: boolean;
}

// A suspended guest must not hold the only connection for ever.
const GUEST_IDLE_TRANSACTION_MS = 120_000;

/** The process that has the folder open. It runs its own queries and those of its guests. */
export class FolderOwner {
  private readonly guests = new Set<Socket>();
  private engine?: Promise<Engine>;
  private hasLeft = false;

  constructor(
    private readonly folder: string,
    private readonly isResident: boolean,
  ) {}

  async openSession(): Promise<Session> {
    this.engine ??= Engine.start(this.folder);
    return (await this.engine).openSession();
  }

  async serveGuest(socket: Socket, elected: Promise<boolean>): Promise<void> {
    socket.on('error', () => socket.destroy()).unref();
    if (!(await elected) || this.hasLeft) return void socket.destroy();
    this.guests.add(socket);
    const greeting: OwnerGreeting = { pid: process.pid, isResident: this.isResident };
    writeFrame(socket, Buffer.from(JSON.stringify(greeting)));
    let session: Session | undefined;
    let idleTimer: NodeJS.Timeout | undefined;
    try {
      for await (const request of readFrames(socket)) {
        clearTimeout(idleTimer);
        session ??= await this.openSession();
        const reply = await session.send(request);
        writeFrame(socket, reply);
        if (!endsIdle(reply)) idleTimer = setTimeout(() => socket.destroy(), GUEST_IDLE_TRANSACTION_MS);
      }
    } finally {
      clearTimeout(idleTimer);
      this.guests.delete(socket);
      socket.destroy();
      await session?.end();
    }
  }

  /** Closes the store and gives up the folder. Guests then elect a new owner among themselves. */
  async leave(resign: () => Promise<void>): Promise<void> {
    await (await this.engine?.catch(() => undefined))?.stop();
    await resign();
    this.hasLeft = true;
    for (const socket of this.guests) {
      writeFrame(socket, FAREWELL);
      socket.end();
    }
  }
}
