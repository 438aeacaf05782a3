import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { type Database, isDatabaseOutage } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import type { HostLease, PausedHost } from '@sluice/platform/pacing';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { setMaxListeners } from 'node:events';
import { VisitInterrupted } from './crawl-errors.js';
import type { HostLeases } from './host-leases.js';
import { hostsInHand } from './metrics.js';
import type { PendingHost } from './pending-host-store.js';
import { spentDatasets } from './quota-store.js';
import type { Visit, VisitTerms } from './visit.js';

/** One kind of work on hosts: discovery or extraction. */
export interface HostWork {
  name: string;
  /** The most hosts in hand at once. */
  maxHosts: number;
  /** A host is taken this long before its next slot, so that taking it costs no time. */
  leadMs: number;
  /** The hosts on which these datasets have work waiting. */
  pending(datasetIds: number[], isIdle: boolean): Promise<PendingHost[]>;
  visit(visit: Visit): Promise<void>;
  /** Starts the work's counters for a dataset, since Prometheus sees no rise in a series that begins at 1. */
  startCounters(dataset: string): void;
}

/** What a one-shot job had to leave. */
export interface Leftovers {
  pausedHosts: PausedHost[];
  isQuotaSpent: boolean;
}

const IDLE_POLL_MS = 3000;
const LEASED_POLL_MS = 250;
/** A one-shot job waits this long for a retry. Later ones are the next job's. */
const JOB_PATIENCE_MS = 30_000;
const MAX_CLAIMS_PER_STEP = 500;
const ERROR_HOLD_OFF_MS = 5000;

/**
 * Visits hosts side by side, each when its pace allows. A host is visited by one worker at a time, over all
 * processes, and one that must wait holds nothing. Work lives in the tables, so a killed worker loses none.
 */
export class HostDispatcher {
  private readonly loop: WorkLoop;
  private readonly visits = new Map<string, Promise<void>>();
  private readonly stopping = new AbortController();
  private job?: { datasetId: number; finish(leftovers: Leftovers): void; fail(error: unknown): void };
  private nextStepAt = 0;
  private readonly counted = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly leases: HostLeases,
    private readonly startVisit: (terms: VisitTerms) => Visit,
    private readonly work: HostWork,
  ) {
    this.loop = new WorkLoop(work.name, () => this.step());
    setMaxListeners(0, this.stopping.signal);
  }

  /** Works on every dataset until stopped. */
  start(): void {
    this.loop.start();
  }

  wake(): void {
    this.loop.wake();
  }

  /** Lets the requests in flight finish, stores their results, and frees the hosts. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
    await Promise.all(this.visits.values());
  }

  /** Works on one dataset until nothing is left that it can soon do, or until `signal` aborts. */
  async runJob(dataset: Dataset, signal?: AbortSignal): Promise<Leftovers> {
    try {
      return await new Promise<Leftovers>((finish, fail) => {
        const interrupt = () => finish({ pausedHosts: [], isQuotaSpent: false });
        if (signal?.aborted) return interrupt();
        signal?.addEventListener('abort', interrupt, { once: true });
        this.job = { datasetId: dataset.id, finish, fail };
        this.start();
      });
    } finally {
      await this.stop();
    }
  }

  private async step(): Promise<number> {
    const startedAt = performance.now();
    if (startedAt < this.nextStepAt) return this.nextStepAt - startedAt;
    const wasIdle = this.visits.size === 0;
    const datasets = await allDatasets(this.database);
    for (const { slug } of datasets.filter(({ slug }) => !this.counted.has(slug))) {
      this.counted.add(slug);
      this.work.startCounters(slug);
    }
    const wanted = datasets.map(({ id }) => id).filter((id) => !this.job || id === this.job.datasetId);
    const spent = await spentDatasets(this.database, datasets);
    const open = wanted.filter((id) => !spent.includes(id));
    const pending = open.length > 0 ? await this.work.pending(open, wasIdle) : [];
    const waiting = pending.filter(({ host }) => !this.visits.has(host));

    const isOutOfReach = (host: PendingHost) => host.pausedForMs > 0 || host.dueInMs > JOB_PATIENCE_MS;
    if (this.job && wasIdle && waiting.every(isOutOfReach)) {
      const pausedHosts = waiting.flatMap(({ host, pausedForMs, pausedUntil, reason }) =>
        pausedForMs > 0 && pausedUntil ? [{ host, pausedUntil, reason }] : [],
      );
      this.job.finish({ pausedHosts, isQuotaSpent: open.length === 0 });
      return Infinity;
    }

    const room = Math.min(this.work.maxHosts - this.visits.size, MAX_CLAIMS_PER_STEP);
    await this.begin(waiting.filter((host) => this.readyInMs(host) === 0).slice(0, room), datasets);
    // However often visits end, looking for work takes a bounded share of the time.
    this.nextStepAt = performance.now() + Math.min(4 * (performance.now() - startedAt), this.work.leadMs / 4);
    if (this.visits.size >= this.work.maxHosts) return IDLE_POLL_MS;
    return waiting
      .filter(({ host }) => !this.visits.has(host))
      .reduce((restMs, host) => Math.min(restMs, this.readyInMs(host)), IDLE_POLL_MS);
  }

  private readyInMs({ dueInMs, slotInMs, pausedForMs, isLeased }: PendingHost): number {
    return Math.max(dueInMs, slotInMs - this.work.leadMs, pausedForMs, isLeased ? LEASED_POLL_MS : 0);
  }

  private async begin(ready: PendingHost[], datasets: Dataset[]): Promise<void> {
    if (ready.length === 0) return;
    const claims = new Map(
      ready.map((row) => [row.host, { ...row, dataset: datasets.find(({ id }) => id === row.datasetId)! }]),
    );
    for (const lease of await this.leases.claim([...claims.values()], datasets)) {
      const { dataset, correlationId } = claims.get(lease.host)!;
      const visit = withLogContext({ dataset: dataset.slug, correlationId }, () =>
        this.visit(lease, dataset, correlationId),
      );
      this.visits.set(lease.host, visit);
    }
    hostsInHand.set({ work: this.work.name }, this.visits.size);
  }

  private async visit(lease: HostLease, dataset: Dataset, correlationId: string): Promise<void> {
    const warn = (error: unknown) =>
      log.warn({ host: lease.host }, `${this.work.name} will try again: ${describeError(error)}`);
    try {
      await this.work.visit(this.startVisit({ lease, dataset, correlationId, stop: this.stopping.signal }));
    } catch (error) {
      if (!(error instanceof VisitInterrupted)) {
        warn(error);
        lease.holdOff(ERROR_HOLD_OFF_MS, 'outage', 'an error');
        if (!isDatabaseOutage(error)) this.job?.fail(error);
      }
    }
    await this.leases.release(lease, correlationId).catch(warn);
    this.visits.delete(lease.host);
    hostsInHand.set({ work: this.work.name }, this.visits.size);
    this.loop.wake();
  }
}
