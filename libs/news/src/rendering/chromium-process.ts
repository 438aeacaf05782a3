import { type ChildProcess, spawn } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { ConnectOverCDPTransport } from 'playwright-core';

/** Chromium has no sandbox as root. */
const NOBODY = { uid: 65534, gid: 65534 };
const MAX_COMPLAINT_LENGTH = 2000;

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  // Sluice answers every request itself. The browser can resolve no name or address, so nothing else leaves it.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-extensions',
  '--disable-breakpad',
  '--no-first-run',
  '--no-startup-window',
  '--mute-audio',
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--disable-dev-shm-usage',
  '--disable-features=MediaRouter,OptimizationHints,Translate,SpareRendererForSitePerProcess,BackForwardCache,WebRtcHideLocalIpsWithMdns',
  '--js-flags=--max-old-space-size=256',
];

/** A Chromium that Sluice has started. It speaks over pipes, so it opens no port, and it ends when Sluice does. */
export class ChromiumProcess implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: (reason?: string) => void;
  readonly ended: Promise<void>;
  /** The end of what it has written to its standard error. */
  complaint = '';
  private readonly folder = mkdtempSync(join(tmpdir(), 'sluice-browser-'));
  private readonly child: ChildProcess;
  private unread: string[] = [];
  private hasEnded = false;

  constructor(path: string) {
    const user = process.getuid?.() === 0 ? NOBODY : undefined;
    if (user) chownSync(this.folder, user.uid, user.gid);
    this.child = spawn(path, [...FLAGS, `--user-data-dir=${join(this.folder, 'profile')}`], {
      ...user,
      cwd: this.folder,
      // None of Sluice's passwords, and a group of its own that one signal ends.
      env: { PATH: process.env.PATH, HOME: this.folder, TMPDIR: this.folder },
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    const [, , errors, requests, answers] = this.child.stdio as unknown as [
      null,
      null,
      Readable,
      Writable,
      Readable,
    ];
    errors.on('data', (text) => (this.complaint = `${this.complaint}${text}`.slice(-MAX_COMPLAINT_LENGTH)));
    answers.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    for (const pipe of [requests, answers]) pipe.on('error', () => this.close());
    process.once('exit', this.cleanUp);
    this.ended = new Promise((resolve) => {
      const end = (error?: unknown) => {
        if (error instanceof Error) this.complaint = error.message;
        this.cleanUp();
        this.onclose?.();
        resolve();
      };
      this.child.once('exit', end).once('error', end);
    });
  }

  /** It was ended from outside or for hanging, and did not give up by itself. */
  get wasKilled(): boolean {
    return ['SIGKILL', 'SIGTERM'].includes(this.child.signalCode ?? '') && !/sandbox/i.test(this.complaint);
  }

  send(message: object): void {
    (this.child.stdio[3] as Writable).write(`${JSON.stringify(message)}\0`);
  }

  /** It keeps nothing worth saving, so it is not asked first. */
  close(): void {
    if (this.hasEnded || !this.child.pid) return;
    try {
      process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      this.child.kill('SIGKILL');
    }
  }

  /** The memory that its processes do not share with other programs. It is 0 where there is no /proc. */
  async memoryBytes(): Promise<number> {
    const ids = (await readdir('/proc').catch(() => [])).filter((name) => /^\d+$/.test(name));
    const statuses = await Promise.all(
      ids.map((id) => readFile(`/proc/${id}/status`, 'latin1').catch(() => '')),
    );
    const own = statuses.filter(
      (status) =>
        status.includes(`\nNSpgid:\t${this.child.pid}\n`) ||
        status.includes(`\nNSpgid:\t${this.child.pid}\t`),
    );
    const sizes = own.flatMap((status) => [...status.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)]);
    return sizes.reduce((sum, [, kilobytes]) => sum + 1024 * Number(kilobytes), 0);
  }

  private readonly cleanUp = (): void => {
    this.close();
    this.hasEnded = true;
    process.off('exit', this.cleanUp);
    try {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // A folder left among the temporary files does no harm.
    }
  };

  private receive(text: string): void {
    const pieces = text.split('\0');
    const rest = pieces.pop()!;
    for (const piece of pieces) {
      const message = JSON.parse(this.unread.join('') + piece) as object;
      this.unread = [];
      this.onmessage?.(message);
    }
    this.unread.push(rest);
  }
}
