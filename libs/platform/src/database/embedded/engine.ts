import type { PGlite } from '@electric-sql/pglite';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';

/** One client's conversation with the store, in PostgreSQL's wire protocol. */
export interface Session {
  send(request: Buffer): Promise<Buffer>;
  end(): Promise<void>;
}

const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I', 'latin1');

/** True when the reply leaves no transaction open. */
export function endsIdle(reply: Buffer): boolean {
  return reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE);
}

const dataDirOf = (folder: string) => path.join(folder, 'postgres');

export const hasEmbeddedStore = (folder: string) => existsSync(dataDirOf(folder));

/** PGlite has one backend. Sessions take turns at it, each keeping its turn until its transaction ends. */
export class Engine {
  private lastTurn: Promise<void> = Promise.resolve();

  private constructor(private readonly pglite: PGlite) {}

  static async start(folder: string): Promise<Engine> {
    const { PGlite } = await import('@electric-sql/pglite');
    const dataDir = dataDirOf(folder);
    const exitCode = process.exitCode;
    if (!existsSync(dataDir)) {
      // Made aside and then renamed, so that a kill during the first start leaves no half-made store.
      const draft = `${dataDir}.new`;
      await rm(draft, { recursive: true, force: true });
      await (await PGlite.create(draft)).close();
      await rename(draft, dataDir);
    }
    const pglite = await PGlite.create(dataDir);
    await pglite.exec(`SET TIME ZONE 'UTC'`);
    // PGlite's programs leave their own exit status on the process.
    process.exitCode = exitCode;
    return new Engine(pglite);
  }

  openSession(): Session {
    let endTurn: (() => void) | undefined;
    let latest: Promise<unknown> = Promise.resolve();
    const yieldTurn = () => {
      endTurn?.();
      endTurn = undefined;
    };
    const exchange = async (request: Buffer) => {
      endTurn ??= await this.takeTurn();
      const output = await this.pglite.runExclusive(() =>
        this.pglite.execProtocolRaw(new Uint8Array(request)),
      );
      const reply = Buffer.from(output);
      if (endsIdle(reply)) yieldTurn();
      return reply;
    };
    return {
      send: (request) => (latest = exchange(request)),
      end: async () => {
        await latest.catch(() => undefined);
        if (endTurn) await this.pglite.exec('ROLLBACK').finally(yieldTurn);
      },
    };
  }

  /** Waits for the open transaction, then closes. Sessions still waiting for a turn never get one. */
  async stop(): Promise<void> {
    await this.takeTurn();
    const exitCode = process.exitCode;
    await this.pglite.close();
    process.exitCode = exitCode;
  }

  private async takeTurn(): Promise<() => void> {
    const previous = this.lastTurn;
    let endTurn!: () => void;
    this.lastTurn = new Promise((resolve) => (endTurn = resolve));
    await previous;
    return endTurn;
  }
}
