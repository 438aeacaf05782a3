import type { RunStatus } from '@sluice/contracts';
import { type Database, isDatabaseOutage } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { liveServices } from '@sluice/platform/presence';
import { type RunningServices, startServices } from '@sluice/platform/runtime';
import { stopSignal } from '@sluice/platform/work';
import { SeasonsModule } from '@sluice/seasons/control';
import { RunStatusReader } from '@sluice/seasons/reports';
import { hasUnsentNotifications } from '@sluice/seasons/runs';
import { setTimeout as sleep } from 'node:timers/promises';
import { withServices } from '../lifecycle.js';
import { LiveText } from '../live-text.js';
import { modulesOf, type ServiceName } from '../service-catalog.js';
import { runsText } from './status-text.js';

const NEEDED: ServiceName[] = ['tier-scheduler', 'espn-fetcher', 'season-producer'];
const MIN_REDRAW_MS = 250;
const PATIENCE_MS = 30_000;
const NOTIFICATION_GRACE_MS = 10_000;

export type SeasonApp = RunningServices['app'];

export function withSeasons<T>(work: (app: SeasonApp, database: Database) => Promise<T>): Promise<T> {
  return withServices({ modules: [SeasonsModule] }, work);
}

export async function missingServices(database: Database): Promise<ServiceName[]> {
  const alive = await liveServices(database);
  return NEEDED.filter((name) => !alive.has(name));
}

/** Starts the season services in this process when nothing else runs them. */
class StandIns {
  private readonly running: RunningServices[] = [];
  private readonly started = new Set<ServiceName>();
  private missingSince?: number;

  constructor(private readonly database: Database) {}

  async coverMissing(): Promise<void> {
    const missing = (await missingServices(this.database)).filter((name) => !this.started.has(name));
    this.missingSince = missing.length === 0 ? undefined : (this.missingSince ?? Date.now());
    if (this.missingSince === undefined) return;
    // In a deployment, a service that is down is the operator's to restart, and may be restarting now.
    if (!this.database.embedded && this.started.size === 0 && missing.length < NEEDED.length) {
      if (Date.now() - this.missingSince < PATIENCE_MS) return;
      throw new SluiceError(
        `Nothing can progress: ${missing.join(' and ')} is not running. The run is kept.`,
      );
    }
    this.running.push(
      await startServices(this.database, { names: missing, modules: await modulesOf(missing) }),
    );
    for (const name of missing) this.started.add(name);
  }

  /** The last notifications get a moment to go out. What is left is sent when the scheduler next runs. */
  async stop({ isDone }: { isDone: boolean }): Promise<void> {
    const deadline = Date.now() + NOTIFICATION_GRACE_MS;
    while (
      isDone &&
      this.started.has('tier-scheduler') &&
      Date.now() < deadline &&
      (await hasUnsentNotifications(this.database))
    )
      await sleep(50);
    for (const services of this.running) await services.stop();
  }
}

/** Draws the runs until none can go further, and returns their last status. */
export async function followRuns(
  app: SeasonApp,
  database: Database,
  ids: string[],
  stop = stopSignal(),
): Promise<RunStatus[]> {
  const standIns = new StandIns(database);
  const display = new LiveText();
  let isDone = false;
  let wasStuck = false;
  let reachedAt = Date.now();
  try {
    while (!stop.aborted) {
      const startedAt = Date.now();
      try {
        const runs = await Promise.all(ids.map((id) => app.get(RunStatusReader).status(id)));
        const running = runs.filter(({ state }) => state === 'running');
        const isStuck = running.every(({ stuckBecause }) => stuckBecause);
        isDone = running.length === 0 || (isStuck && wasStuck);
        if (isDone) return runs;
        wasStuck = isStuck;
        reachedAt = Date.now();
        display.show(runsText(runs));
        await standIns.coverMissing();
      } catch (error) {
        if (!isDatabaseOutage(error) || Date.now() - reachedAt > 2 * PATIENCE_MS) throw error;
      }
      // Watching must not take the database from the work.
      await sleep(Math.min(2000, Math.max(MIN_REDRAW_MS, 10 * (Date.now() - startedAt))));
    }
    throw new SluiceError('Interrupted. Nothing is lost: the same command, or "sluice up", carries on.');
  } finally {
    display.clear();
    await standIns.stop({ isDone });
  }
}

/** Fails the command unless every run ended whole. */
export function assertWhole(runs: RunStatus[]): void {
  for (const { correlationId: id, state, stuckBecause, hasGaps, verification, espnRefusal } of runs) {
    if (espnRefusal) throw new SluiceError(espnRefusal);
    if (state !== 'completed')
      throw new SluiceError(`Run ${id} cannot progress. ${stuckBecause ?? `It is ${state}.`}`);
    if (hasGaps || verification?.passed === false) {
      throw new SluiceError(
        `Run ${id} ended with gaps. "sluice verify ${id}" lists them, and --repair fetches them again.`,
      );
    }
  }
}
