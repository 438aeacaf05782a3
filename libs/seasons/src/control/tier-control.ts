import { Injectable } from '@nestjs/common';
import { type RunTier, SeasonEvents, SeasonQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { type Cause, deleteDeadLetters, message, Outbox } from '@sluice/platform/messaging';
import { Any, In } from 'typeorm';
import {
  beginNextPass,
  changeIndexes,
  changeTier,
  deleteListingFailures,
  deleteTierItems,
  documentMessageOf,
  entriesOfRun,
  findEntries,
  insertIndex,
  type LedgerState,
  ListingFailure,
  lockFetches,
  markEntriesStale,
  markProgress,
  moveTier,
  NO_CHECKPOINT,
  reopenEntries,
  reopenRun,
  ResourceIndex,
  seasonMessageOf,
  type SourcingRun,
  tierIndexFields,
  tiersOfRun,
} from '@sluice/seasons/runs';

/** The moves that set a tier or its documents going. The caller holds the sport's lock. */
@Injectable()
export class TierControl {
  constructor(private readonly outbox: Outbox) {}

  /** Gives a tier its ResourceIndex record, unless it has one: those of old runs are deleted. */
  async ensureRecord(tx: Transaction, run: SourcingRun, tier: RunTier): Promise<void> {
    if (run.kind !== 'season' || tier === 'document') return;
    if (await tx.manager.existsBy(ResourceIndex, { correlationId: run.id, tier })) return;
    const fields = tierIndexFields(tier, run.sport, run.seasonYear!, run.scope);
    await insertIndex(tx, { ...fields, detail: run.detail, correlationId: run.id });
  }

  /** Hands a tier to the fetcher, which goes on from its checkpoint. */
  async start(tx: Transaction, run: SourcingRun, tier: RunTier, cause?: Cause): Promise<void> {
    await changeIndexes(tx, { correlationId: run.id, tier }, { isQueued: true });
    await markProgress(tx, run.id);
    await moveTier(tx, { runId: run.id, tier }, 'sourcing');
    const started = { ...seasonMessageOf(run), tier };
    await this.outbox.publish(tx, [
      message(SeasonEvents.tierStarted, started, cause ?? { correlationId: run.id }),
    ]);
  }

  /** Has the scheduler look at the run's tiers. */
  announce(tx: Transaction, run: SourcingRun): Promise<void> {
    const requested = message(SeasonEvents.seasonRequested, seasonMessageOf(run), { correlationId: run.id });
    return this.outbox.publish(tx, [requested]);
  }

  /** Reads a tier's listings from the first page again. Only items that are new are requested. */
  async relist(tx: Transaction, run: SourcingRun, tier: RunTier): Promise<void> {
    await lockFetches(tx);
    await this.ensureRecord(tx, run, tier);
    await changeIndexes(tx, { correlationId: run.id, tier }, NO_CHECKPOINT);
    await deleteListingFailures(tx, { runId: run.id, tier });
    await beginNextPass(tx, { runId: run.id, tier });
    await reopenRun(tx, run.id);
    await this.start(tx, run, tier);
  }

  /** Sources a tier again, with its whole cascade. What is stored and final costs no request. */
  async restart(tx: Transaction, run: SourcingRun, tier: RunTier): Promise<void> {
    await lockFetches(tx);
    const key = { runId: run.id, tier };
    await deleteTierItems(tx, key);
    await changeTier(tx, key, { startedAt: null });
    await markEntriesStale(tx, key);
    await this.relist(tx, run, tier);
  }

  /** Requests documents of the ledger again. A failed one is fetched anew; any other comes from the store. */
  async requestAgain(tx: Transaction, run: SourcingRun, hashes: string[]): Promise<void> {
    const entries = await findEntries(
      tx,
      hashes.map((hash) => ({ runId: run.id, hash })),
    );
    if (entries.length === 0) return;
    // A document's address is longer than that of the one that it needs.
    entries.sort((a, b) => a.uri.length - b.uri.length);
    await reopenEntries(tx, run.id, hashes);
    const queue = In([SeasonQueues.documentsToFetch.name, SeasonQueues.documentsToProduce.name]);
    await deleteDeadLetters(tx, {
      correlationId: run.id,
      queue,
      subject: Any(entries.map(({ uri }) => uri)),
    });
    for (const progress of await tiersOfRun(tx, run.id)) {
      if (progress.state === 'completed' && entries.some(({ tier }) => tier === progress.tier))
        await moveTier(tx, progress, 'sourced');
    }
    await reopenRun(tx, run.id);
    const requests = entries.map((entry) => {
      const request = { ...documentMessageOf(run, entry), refresh: entry.state === 'failed' };
      return message(SeasonEvents.documentRequested, request, { correlationId: run.id });
    });
    await this.outbox.publish(tx, requests);
  }

  /** Requests again what is in the given states, and reads failed listings again. Returns how many. */
  async retry(tx: Transaction, run: SourcingRun, states: LedgerState[]): Promise<number> {
    const entries = await entriesOfRun(tx, run.id, states);
    await this.requestAgain(
      tx,
      run,
      entries.map(({ hash }) => hash),
    );
    return entries.length + (await this.relistFailed(tx, run));
  }

  async relistFailed(tx: Transaction, run: SourcingRun): Promise<number> {
    const failures = await tx.manager.findBy(ListingFailure, { runId: run.id });
    for (const tier of new Set(failures.map((failure) => failure.tier))) await this.relist(tx, run, tier);
    return failures.length;
  }
}
