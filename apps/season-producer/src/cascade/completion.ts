import { Injectable } from '@nestjs/common';
import { RUN_TIERS, type RunTier, SeasonEvents } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { type Cause, deleteDeadLetters, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { definitionOf, isFilledByGames } from '@sluice/seasons/espn';
import {
  findGameGaps,
  recordGameGaps,
  seasonsOfRun,
  updateRatings,
  verifyRun,
} from '@sluice/seasons/reports';
import {
  countArrivedItems,
  countRun,
  documentMessageOf,
  earlierTicks,
  forgetRuns,
  inheritEntries,
  ledgerTotals,
  markProgress,
  moveRun,
  moveTier,
  releaseHeld,
  reopenRun,
  seasonMessageOf,
  SourcingRun,
  tierBacklogs,
} from '@sluice/seasons/runs';
import { In } from 'typeorm';
import { tiersCompleted } from '../metrics.js';
import { ScheduleCheck } from './schedule-check.js';

type TierBacklog = Awaited<ReturnType<typeof tierBacklogs>>[number];

const FEEDERS_FIRST = [...new Set<RunTier>(['season', 'teamSeason', ...RUN_TIERS])];

/** The tier that can still give this one work. */
function feederOf(tier: RunTier, { detail }: SourcingRun): RunTier | undefined {
  // A run of summaries checks its games against the teams of the season's groups.
  if (tier === 'teamSeason' && detail === 'summary') return 'season';
  return isFilledByGames(tier, detail) ? 'teamSeason' : definitionOf(tier)?.fedBy;
}

/**
 * Decides when tiers and runs are complete. A tier is complete once it is sourced, all its items have reached the
 * ledger, none of its entries is open, and the tier that feeds it is complete. A run is, once all its tiers are.
 * The caller holds the sport's lock, so each completion is announced once, in the transaction that caused it.
 */
@Injectable()
export class Completion {
  constructor(
    private readonly outbox: Outbox,
    private readonly schedules: ScheduleCheck,
  ) {}

  async settle(
    tx: Transaction,
    run: SourcingRun,
    cause: Cause,
    { hasAdvanced }: { hasAdvanced: boolean },
  ): Promise<void> {
    await markProgress(tx, run.id);
    const rows = await tierBacklogs(tx, run.id);
    const tiers = FEEDERS_FIRST.flatMap((name) => rows.find(({ tier }) => tier === name) ?? []);
    for (const tier of tiers) {
      const feeder = tiers.find((other) => other.tier === feederOf(tier.tier, run));
      tier.state = await this.settleTier(tx, run, tier, !feeder || feeder.state === 'completed', cause);
    }
    const isComplete = tiers.every(({ state }) => state === 'completed');
    // A replayed dead letter can repair a complete run without opening it, and its report must follow.
    if (isComplete && (run.state !== 'completed' || hasAdvanced)) await this.completeRun(tx, run, cause);
    if (!isComplete && run.state === 'completed') await reopenRun(tx, run.id);
  }

  private async settleTier(
    tx: Transaction,
    run: SourcingRun,
    facts: TierBacklog,
    isFed: boolean,
    cause: Cause,
  ) {
    const { tier, isBusy, hasHeld, itemCount } = facts;
    const key = { runId: run.id, tier };
    const isQuiet = !isBusy && !hasHeld && isFed;
    if (facts.state === 'completed' && isQuiet) return facts.state;
    // A replayed dead letter, or a tier sourced again, can give a complete tier new work.
    if (facts.state === 'completed') await moveTier(tx, key, 'sourced');
    else if (facts.state !== 'sourced') return facts.state;
    if (!(isQuiet || hasHeld) || (await countArrivedItems(tx, key)) < (itemCount ?? Infinity))
      return 'sourced';
    if (hasHeld) {
      await this.release(tx, run, tier, cause);
      return 'sourced';
    }
    const listsGames = run.kind === 'season' && tier === 'teamSeason';
    if (listsGames && (await this.schedules.findsMore(tx, run, cause))) return 'sourced';
    await moveTier(tx, key, 'completed');
    const completed = { ...seasonMessageOf(run), tier, ...(await ledgerTotals(tx, run.id, tier)) };
    if (run.kind === 'season')
      await this.outbox.publish(tx, [message(SeasonEvents.tierCompleted, completed, cause)]);
    tx.afterCommit(() => {
      tiersCompleted.inc({ sport: run.sport, tier });
      log.info({ correlationId: run.id, ...completed }, 'Tier completed');
    });
    return 'completed';
  }

  /** Requests what game rosters named and the tier's own lists did not. */
  private async release(tx: Transaction, run: SourcingRun, tier: RunTier, cause: Cause): Promise<void> {
    const entries = await releaseHeld(tx, { runId: run.id, tier });
    const requests = entries.map((entry) =>
      message(SeasonEvents.documentRequested, documentMessageOf(run, entry), cause),
    );
    await this.outbox.publish(tx, requests);
  }

  private async completeRun(tx: Transaction, run: SourcingRun, cause: Cause): Promise<void> {
    const verification = run.kind === 'season' ? (await verifyRun(tx, run)).report : null;
    if (!verification) await recordGameGaps(tx, run, await findGameGaps(tx, run));
    await updateRatings(tx, run.sport, await seasonsOfRun(tx, run.id, run.sport));
    await moveRun(tx, run.id, 'completed', { verification, finalCounts: await countRun(tx, run.id) });
    if (run.kind === 'recurring') await this.forgetEarlierTicks(tx, run);
    if (!verification || (run.state === 'completed' && run.verification?.passed === verification.passed))
      return;
    const completed = {
      ...seasonMessageOf(run),
      ...(await ledgerTotals(tx, run.id)),
      verified: verification.passed,
    };
    await this.outbox.publish(tx, [message(SeasonEvents.seasonCompleted, completed, cause)]);
    tx.afterCommit(() => log.info({ correlationId: run.id, ...completed }, 'Season completed'));
  }

  /** Each tick would add a season's worth of entries, so the latest takes over those of the ticks before it. */
  private async forgetEarlierTicks(tx: Transaction, run: SourcingRun): Promise<void> {
    const ids = await earlierTicks(tx, run);
    await inheritEntries(tx, run.id, ids);
    await forgetRuns(tx, ids);
    // This tick has asked again for whatever they failed at.
    await deleteDeadLetters(tx, { correlationId: In(ids) });
  }
}
