import { describeError } from '@sluice/platform/errors';
import { userAgent } from '@sluice/platform/http';
import { log } from '@sluice/platform/telemetry';
import { once } from 'node:events';
import pLimit from 'p-limit';
import type { Browser as Connection } from 'playwright-core';
import { ChromiumProcess } from './chromium-process.js';
import { type FetchPart, PageParts } from './page-parts.js';
import { RENDER_LIMITS, RenderError } from './render-limits.js';
import { type Rendering, renderPage, type ServedPage } from './render-page.js';
import { ScriptCache } from './script-cache.js';

const START_MS = 30_000;
const IDLE_MS = 30_000;
const WATCH_MS = 250;
/** After a browser has proved unusable, Sluice works without one for this long. */
const RESTART_AFTER_MS = 600_000;

interface Running {
  chromium: ChromiumProcess;
  connection: Connection;
}

/** This Chromium cannot run here, as when it can have no sandbox. Another try would go the same way. */
class UnusableBrowser extends RenderError {}

/** Starts a Chromium with its sandbox on, or throws what it said against that. */
export async function startBrowser(path: string): Promise<Running> {
  const playwright = await import('playwright-core');
  const chromium = new ChromiumProcess(path);
  try {
    return {
      chromium,
      connection: await playwright.chromium.connectOverCDP(chromium, { timeout: START_MS }),
    };
  } catch (error) {
    chromium.close();
    await chromium.ended;
    const lines = chromium.complaint.trim().split('\n');
    const why = lines.find((line) => /sandbox/i.test(line)) ?? lines.at(-1);
    throw new (chromium.wasKilled ? RenderError : UnusableBrowser)(
      `${path} did not start: ${(why || describeError(error)).replace(/^\[[^\]]*\] /, '').slice(0, 300)}`,
    );
  }
}

/** The one browser of a process. It starts when a page needs it, draws one page at a time, and ends when it is idle. */
export class Browser {
  private readonly inTurn = pLimit(1);
  private readonly scripts = new ScriptCache();
  private running?: Running;
  private idleTimer?: NodeJS.Timeout;
  private hasStarted = false;
  private failedAt = -Infinity;

  constructor(
    private readonly path: string | undefined,
    private readonly contactUrl?: string,
    private readonly limits = RENDER_LIMITS,
  ) {}

  /** Gives nothing if there is no browser to be had. Throws `RenderError`, or what `fetchPart` throws. */
  render(served: ServedPage, fetchPart: FetchPart, signal: AbortSignal): Promise<Rendering | undefined> {
    return this.inTurn(async () => {
      signal.throwIfAborted();
      clearTimeout(this.idleTimer);
      const running = this.running ?? (await this.start());
      try {
        return running && (await this.draw(running, served, fetchPart, signal));
      } finally {
        this.idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
      }
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    const chromium = this.running?.chromium;
    this.running = undefined;
    chromium?.close();
    await chromium?.ended;
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.close();
  }

  private async start(): Promise<Running | undefined> {
    if (!this.path || performance.now() - this.failedAt < RESTART_AFTER_MS) return undefined;
    try {
      const running = await startBrowser(this.path);
      void running.chromium.ended.then(() => {
        if (this.running === running) this.running = undefined;
      });
      this.hasStarted = true;
      this.running = running;
      return running;
    } catch (error) {
      if (!(error instanceof UnusableBrowser) || this.hasStarted) throw error;
      this.failedAt = performance.now();
      log.warn(
        `Pages that need JavaScript are not rendered, since ${describeError(error)}. See "sluice doctor".`,
      );
      return undefined;
    }
  }

  private async draw(
    { chromium, connection }: Running,
    served: ServedPage,
    fetchPart: FetchPart,
    signal: AbortSignal,
  ): Promise<Rendering> {
    const stop = new AbortController();
    const stopped = once(stop.signal, 'abort').then(() => Promise.reject(stop.signal.reason as Error));
    const parts = new PageParts(fetchPart, this.scripts, this.limits, stop);
    const drawn = (async () => {
      const context = await connection.newContext({
        userAgent: userAgent(this.contactUrl),
        serviceWorkers: 'block',
        acceptDownloads: false,
      });
      const rendering = await renderPage(context, served, parts, stop.signal);
      await context.close();
      return rendering;
    })().catch((error: unknown) => {
      throw new RenderError(`the browser failed: ${describeError(error).split('\n', 1)[0]}`);
    });
    const watch = this.watch(chromium, connection, parts, stop, signal);
    try {
      return await Promise.race([drawn, stopped]);
    } catch (error) {
      // A page that hangs may take the browser with it, so the next page gets a new one.
      await this.close();
      throw error;
    } finally {
      clearInterval(watch);
      stop.abort();
      await parts.finished();
    }
  }

  /** Stops a page that passes a limit. */
  private watch(
    chromium: ChromiumProcess,
    connection: Connection,
    parts: PageParts,
    stop: AbortController,
    signal: AbortSignal,
  ) {
    const { scriptMs, totalMs, memoryBytes } = this.limits;
    const fail = (why: string) => stop.abort(new RenderError(why));
    const spent = { all: 0, inScripts: 0 };
    return setInterval(() => {
      spent.all += WATCH_MS;
      if (parts.pending === 0) spent.inScripts += WATCH_MS;
      if (signal.aborted) stop.abort(signal.reason);
      if (!connection.isConnected()) fail('the browser ended');
      if (spent.inScripts > scriptMs) fail(`its scripts ran for more than the limit of ${scriptMs / 1000} s`);
      if (spent.all > totalMs) fail(`it took more than the limit of ${totalMs / 1000} s to draw`);
      void chromium.memoryBytes().then((bytes) => {
        if (bytes > memoryBytes) fail(`it took more than the limit of ${memoryBytes / 2 ** 20} MB of memory`);
      });
    }, WATCH_MS);
  }
}
