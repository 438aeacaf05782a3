import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { isDatabaseOutage, msUntil } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import type { HostLease, PausedHost } from '@sluice/platform/pacing';
import { log, withLogContext } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import { setMaxListeners } from 'node:events';
import { VisitInterrupted } from './crawl-errors.js';
import type { Crawler } from './crawler.js';
import { hostsInHand } from './metrics.js';
import { Visit } from './visit.js';

/** One kind of work on hosts: discovery or extraction. */
export interface HostWork {
  name: string;
  /** The most hosts in hand at once. */
  maxHosts: number;
  /** A host is taken this long before its next slot, so that taking it costs no time. */
  leadMs: number;
  /** A query for the work that these datasets have waiting, with the columns host, dataset_id, due_at and correlation_id. */
  pending(datasetIds: number[], isIdle: boolean): Promise<{ text: string; values: unknown[] }>;
  visit(visit: Visit): Promise<void>;
}

/** What a one-shot job had to leave. */
export interface Leftovers {
  pausedHosts: PausedHost[];
  isQuotaSpent: boolean;
}

interface PendingHost extends Omit<PausedHost, 'pausedUntil'> {
  datasetId: number;
  correlationId: string;
  dueInMs: number;
  slotInMs: number;
  pausedForMs: number;
  pausedUntil: Date | null;
  isLeased: boolean;
}

const IDLE_POLL_MS = 3000;
const LEASED_POLL_MS = 250;
/** A one-shot job waits this long for a retry. Later ones are the next job's. */
const JOB_PATIENCE_MS = 30_000;
const MAX_CLAIMS_PER_STEP = 500;
const ERROR_HOLD_OFF_MS = 5000;

/** Visits hosts side by side, each when its pace allows. A host that must wait holds nothing. */
export class HostDispatcher {
  private readonly loop: WorkLoop;
  private readonly visits = new Map<string, Promise<void>>();
  private readonly stopping = new AbortController();
  private job?: { datasetId: number; finish(leftovers: Leftovers): void; fail(error: unknown): void };
  private nextStepAt = 0;

  constructor(
    private readonly crawler: Crawler,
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
    const datasets = await allDatasets(this.crawler.database);
    const wanted = datasets.map(({ id }) => id).filter((id) => !this.job || id === this.job.datasetId);
    const spent = await this.crawler.quotas.spentDatasets(datasets);
    const open = wanted.filter((id) => !spent.includes(id));
    const pending = open.length > 0 ? await this.findPending(open, wasIdle) : [];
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

  private async findPending(datasetIds: number[], isIdle: boolean): Promise<PendingHost[]> {
    const { text, values } = await this.work.pending(datasetIds, isIdle);
    return this.crawler.database.query<PendingHost>(
      `SELECT host, dataset_id AS "datasetId", correlation_id AS "correlationId", ${msUntil('due_at')} AS "dueInMs",
         ${msUntil('next_slot_at')} AS "slotInMs", ${msUntil('paused_until')} AS "pausedForMs",
         paused_until AS "pausedUntil", pause_reason AS reason, coalesce(lease_expires_at > now(), false) AS "isLeased"
       FROM (${text}) work JOIN host_paces USING (host) ORDER BY next_slot_at`,
      values,
    );
  }

  private async begin(ready: PendingHost[], datasets: Dataset[]): Promise<void> {
    if (ready.length === 0) return;
    const claims = new Map(
      ready.map((row) => [row.host, { ...row, dataset: datasets.find(({ id }) => id === row.datasetId)! }]),
    );
    for (const lease of await this.crawler.leases.claim([...claims.values()], datasets)) {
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
      await this.work.visit(new Visit(this.crawler, lease, dataset, correlationId, this.stopping.signal));
    } catch (error) {
      if (!(error instanceof VisitInterrupted)) {
        warn(error);
        lease.holdOff(ERROR_HOLD_OFF_MS, 'outage', 'an error');
        if (!isDatabaseOutage(error)) this.job?.fail(error);
      }
    }
    await this.crawler.leases.release(lease, correlationId).catch(warn);
    this.visits.delete(lease.host);
    hostsInHand.set({ work: this.work.name }, this.visits.size);
    this.loop.wake();
  }
}
