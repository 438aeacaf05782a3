import { Injectable } from '@nestjs/common';
import {
  type AwaitedDocument,
  type DocumentCounts,
  type Page,
  RUN_TIERS,
  type RunQuery,
  type RunStatus,
  type TierStatus,
} from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { addressOf, definitionOf, EspnSettings } from '@sluice/seasons/espn';
import { ResourceIndex } from '../resource-index/resource-index.entity.js';
import { SourcingRun } from '../runs/sourcing-run.entity.js';
import { TierProgress } from '../runs/tier-progress.entity.js';
import { isOpen, type LedgerEntry } from '../runs/ledger.js';
import { findRun } from '../runs/run-records.js';
import {
  closedOf,
  documentsLeft,
  expectedItems,
  percentOf,
  secondsLeft,
  type TierFacts,
} from './progress.js';
import { explainStandstill } from './standstill.js';

const RATE_WINDOW_SECONDS = 60;
const MAX_AWAITED = 20;

type Tally = Pick<LedgerEntry, 'tier' | 'state' | 'documentType'> & {
  count: number;
  items: number;
  recent: number;
};

const sum = <T>(items: T[], valueOf: (item: T) => number) =>
  items.reduce((total, item) => total + valueOf(item), 0);
const secondsBetween = (from: Date, to: Date) => Math.max(0, to.getTime() - from.getTime()) / 1000;

function countsOf(tallies: Tally[], itemsOnTheirWay: number): DocumentCounts {
  const inState = (...states: Tally['state'][]) =>
    sum(tallies, ({ state, count }) => (states.includes(state) ? count : 0));
  return {
    fetched: inState('processed', 'parked'),
    processed: inState('processed'),
    parked: inState('parked'),
    failed: inState('failed'),
    unavailable: inState('unavailable'),
    pending: inState('requested', 'held') + itemsOnTheirWay,
  };
}

interface TierView extends TierFacts {
  progress: TierProgress;
  record?: ResourceIndex;
  hasGaps: boolean;
}

@Injectable()
export class RunStatusReader {
  // A completed run's ledger is at rest, so its counts are read once.
  private readonly settledTallies = new Map<string, Tally[]>();

  constructor(
    private readonly database: Database,
    private readonly espn: EspnSettings,
  ) {}

  async status(id: string): Promise<RunStatus> {
    return this.statusOf(await findRun(this.database, id));
  }

  /** Runs, newest first. Their verification reports come without findings. */
  async list({ kind, sport, seasonYear, state, page, pageSize }: RunQuery): Promise<Page<RunStatus>> {
    const [runs, total] = await this.database.manager.findAndCount(SourcingRun, {
      where: {
        kind,
        ...(sport && { sport }),
        ...(seasonYear != null && { seasonYear }),
        ...(state && { state }),
      },
      order: { id: 'DESC' },
      skip: (page - 1) * pageSize,
      take: pageSize,
    });
    const items = [];
    for (const run of runs) {
      items.push(
        await this.statusOf({
          ...run,
          verification: run.verification && { ...run.verification, findings: [] },
        }),
      );
    }
    return { items, total, page, pageSize };
  }

  private async statusOf(run: SourcingRun): Promise<RunStatus> {
    const now = new Date();
    const tallies = await this.tallies(run);
    const views = await this.tierViews(run, tallies);
    const teamTier = views.find(({ tier }) => tier === 'teamSeason');
    const leftIn = (view: TierView) => documentsLeft(view, run, teamTier && expectedItems(teamTier));
    const documents = countsOf(
      tallies,
      sum(views, ({ listed, arrived }) => Math.max(0, listed - arrived)),
    );
    const documentsPerSecond = run.completedAt
      ? closedOf(documents) / Math.max(1, secondsBetween(run.startedAt, run.completedAt))
      : sum(tallies, ({ recent }) => recent) /
        Math.max(1, Math.min(RATE_WINDOW_SECONDS, secondsBetween(run.startedAt, now)));
    const waitingFor = documents.parked > 0 ? await this.awaited(run) : [];
    const stuckBecause =
      run.state === 'running' ? await explainStandstill(this.database, run, views, waitingFor, now) : null;
    const pausedUntil = run.state === 'running' ? await this.espnPausedUntil() : null;
    const work = views.map((view) => ({
      left: leftIn(view),
      startsInSeconds:
        run.pacing === 'Fixed' && view.state === 'scheduled' ? secondsBetween(now, view.progress.dueAt) : 0,
    }));
    const isMoving = run.state === 'running' && !stuckBecause;
    const timeLeft = secondsLeft(work, documentsPerSecond || this.espn.requestsPerSecond);
    return {
      correlationId: run.id,
      kind: run.kind,
      provider: run.provider,
      sport: run.sport,
      seasonYear: run.seasonYear,
      uri: run.uri,
      scope: run.scope,
      pacing: run.pacing,
      state: run.state,
      hasGaps: views.some(({ hasGaps }) => hasGaps),
      startedUtc: run.startedAt.toISOString(),
      lastProgressUtc: run.lastProgressAt.toISOString(),
      completedUtc: run.completedAt?.toISOString() ?? null,
      percent: percentOf(closedOf(documents), run.completedAt ? 0 : Math.max(1, sum(views, leftIn))),
      documentsPerSecond: Math.round(100 * documentsPerSecond) / 100,
      secondsLeft: run.completedAt
        ? 0
        : isMoving
          ? timeLeft + Math.round(secondsBetween(now, pausedUntil ?? now))
          : null,
      documents,
      tiers: views.map((view) => tierStatus(view, leftIn(view), now)),
      waitingFor,
      stuckBecause,
      espnPausedUntilUtc: pausedUntil?.toISOString() ?? null,
      verification: run.verification,
    };
  }

  private async tallies(run: SourcingRun): Promise<Tally[]> {
    const key =
      run.state === 'completed' && run.kind === 'season' && `${run.id} ${run.lastProgressAt.getTime()}`;
    const tallies =
      (key ? this.settledTallies.get(key) : undefined) ??
      (await this.database.query<Tally>(
        `SELECT tier, state, document_type AS "documentType", count(*), count(*) FILTER (WHERE is_tier_item) AS items,
                count(*) FILTER (WHERE closed_at > now() - $2 * interval '1 s') AS recent
         FROM ledger WHERE run_id = $1 GROUP BY 1, 2, 3`,
        [run.id, RATE_WINDOW_SECONDS],
      ));
    if (key) this.settledTallies.set(key, tallies);
    return tallies;
  }

  private async tierViews(run: SourcingRun, tallies: Tally[]): Promise<TierView[]> {
    const tiers = await this.database.manager.findBy(TierProgress, { runId: run.id });
    const records = await this.database.manager.findBy(ResourceIndex, { correlationId: run.id });
    const listings = await this.database.query<{ tier: string; listed: number; hasFailed: boolean }>(
      `SELECT tier, coalesce(item_count, (SELECT count(*) FROM tier_items i WHERE i.run_id = $1 AND i.tier = t.tier)) AS listed,
              EXISTS (SELECT FROM listing_failures f WHERE f.run_id = $1 AND f.tier = t.tier) AS "hasFailed"
       FROM run_tiers t WHERE run_id = $1`,
      [run.id],
    );
    return RUN_TIERS.flatMap((name) => tiers.find(({ tier }) => tier === name) ?? []).map((progress) => {
      const { tier, state, pageCount } = progress;
      const own = tallies.filter((tally) => tally.tier === tier);
      const record = records.find((candidate) => candidate.tier === tier);
      const { listed = 0, hasFailed = false } = listings.find((listing) => listing.tier === tier) ?? {};
      const arrived = sum(own, ({ items }) => items);
      const documents = countsOf(own, run.state === 'rolledBack' ? 0 : Math.max(0, listed - arrived));
      const openByType = Object.fromEntries(
        own.map(({ documentType }) => [
          documentType,
          sum(own, (tally) => (tally.documentType === documentType && isOpen(tally) ? tally.count : 0)),
        ]),
      );
      const pages = record
        ? { done: record.lastPageIndex ?? 0, total: record.totalPageCount }
        : { done: pageCount ?? 0, total: pageCount };
      const hasGaps = hasFailed || documents.failed > 0;
      return { tier, state, progress, record, documents, listed, arrived, openByType, pages, hasGaps };
    });
  }

  private async awaited(run: SourcingRun): Promise<AwaitedDocument[]> {
    const awaited = await this.database.query<{ uri: string; waiters: number }>(
      `SELECT needed AS uri, count(*) AS waiters FROM ledger, unnest(waiting_for) needed
       WHERE run_id = $1 AND state = 'parked' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT $2`,
      [run.id, MAX_AWAITED],
    );
    return awaited.map((document) => ({
      ...document,
      documentType: addressOf(document.uri)?.documentType ?? 'Other',
    }));
  }

  private async espnPausedUntil(): Promise<Date | null> {
    const [pause] = await this.database.query<{ until: Date | null }>(
      `SELECT max(paused_until) AS until FROM host_paces WHERE pause_reason LIKE 'ESPN %' AND paused_until > now()`,
    );
    return pause?.until ?? null;
  }
}

function tierStatus(view: TierView, left: number, now: Date): TierStatus {
  const { tier, state, progress, record, pages, documents, hasGaps } = view;
  return {
    tier,
    documentType: definitionOf(tier)?.documentType ?? null,
    state,
    isEnabled: record?.isEnabled ?? true,
    hasGaps,
    resourceIndexId: record?.id ?? null,
    delayMinutes: progress.delayMinutes,
    scheduledUtc: progress.dueAt.toISOString(),
    startedUtc: progress.startedAt?.toISOString() ?? null,
    completedUtc: progress.completedAt?.toISOString() ?? null,
    durationSeconds: progress.startedAt && secondsBetween(progress.startedAt, progress.completedAt ?? now),
    percent: percentOf(closedOf(documents), left),
    pages,
    documents,
  };
}
