import { log } from '@sluice/platform/telemetry';
import type { Socket } from 'node:net';
import { Engine } from './engine.js';
import { endsIdle, failureFrame, FAREWELL, readFrames, writeFrame } from './frames.js';

export interface OwnerGreeting {
  pid: number;
  isResident: boolean;
}

// A suspended guest must not hold the only connection for ever.
const GUEST_IDLE_TRANSACTION_MS = 120_000;
const SLOW_GUEST_MS = 10_000;
const SLOW_GUEST =
  'Another sluice command is running a long statement. The embedded store runs one at a time, so all else waits.';

/** The process that has the folder open. It runs its own queries and those of its guests. */
export class FolderOwner {
  private readonly guests = new Set<Socket>();
  readonly engine: Engine;
  private hasLeft = false;

  constructor(
    folder: string,
    private readonly isResident: boolean,
  ) {
    this.engine = new Engine(folder);
  }

  async serveGuest(socket: Socket, elected: Promise<boolean>): Promise<void> {
    socket.on('error', () => socket.destroy()).unref();
    if (!(await elected) || this.hasLeft) return void socket.destroy();
    this.guests.add(socket);
    const greeting: OwnerGreeting = { pid: process.pid, isResident: this.isResident };
    writeFrame(socket, Buffer.from(JSON.stringify(greeting)));
    const session = this.engine.openSession();
    const requests = readFrames(socket);
    let timer: NodeJS.Timeout | undefined;
    try {
      for (let { value: request } = await requests.next(); request;) {
        clearTimeout(timer);
        timer = setTimeout(() => log.warn(SLOW_GUEST), SLOW_GUEST_MS);
        // Reading ahead shows that the guest has gone while its statement runs.
        const next = requests.next().then(({ value }) => value);
        const replied = session.send(request).catch((error: unknown) => failureFrame(error));
        const reply = await Promise.race([replied, next.then((early) => (early ? replied : undefined))]);
        if (!reply) return;
        writeFrame(socket, reply);
        clearTimeout(timer);
        if (!endsIdle(reply)) timer = setTimeout(() => socket.destroy(), GUEST_IDLE_TRANSACTION_MS);
        request = await next;
      }
    } finally {
      clearTimeout(timer);
      this.guests.delete(socket);
      socket.destroy();
      await session.end();
    }
  }

  /** Closes the store and gives up the folder. Guests then elect a new owner among themselves. */
  async leave(resign: () => Promise<void>): Promise<void> {
    await this.engine.stop();
    await resign();
    this.hasLeft = true;
    for (const socket of this.guests) {
      writeFrame(socket, FAREWELL);
      socket.end();
    }
  }
}
