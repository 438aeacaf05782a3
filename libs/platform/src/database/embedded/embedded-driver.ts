import { Duplex } from 'node:stream';
import pg from 'pg';
import type { EmbeddedStore } from './embedded-store.js';
import type { Session } from './engine.js';

const TERMINATE = 0x58;

type Done = (error?: Error | null) => void;

/** Stands in for the TCP socket of a `pg` client. */
class SessionSocket extends Duplex {
  private session?: Session;

  constructor(private readonly store: EmbeddedStore) {
    super();
  }

  connect(): void {
    this.store.openSession().then(
      (session) => {
        this.session = session;
        this.emit('connect');
      },
      (error: Error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), 'binary', done);
  }

  override _write(request: Buffer, _encoding: string, done: Done): void {
    if (request[0] === TERMINATE || !this.session) {
      this.push(null);
      return done();
    }
    this.session.send(request).then((reply) => {
      if (reply.length > 0) this.push(reply);
      done();
    }, done);
  }

  override _destroy(error: Error | null, done: Done): void {
    (this.session?.end() ?? Promise.resolve()).then(() => done(error), done);
  }
}

/**
 * The real `pg` driver over one in-memory connection. The ready-made PGlite adapters interleave concurrent
 * transactions on its single backend, which gives wrong results with no error.
 */
export function embeddedDriver(store: EmbeddedStore): unknown {
  class Pool extends pg.Pool {
    constructor(options: pg.PoolConfig) {
      super({
        ...options,
        user: 'postgres',
        database: 'postgres',
        ssl: false,
        max: 1,
        idleTimeoutMillis: 0,
        stream: () => new SessionSocket(store),
      });
    }
  }
  return { ...pg, Pool, native: undefined };
}
