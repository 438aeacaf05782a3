import { Injectable } from '@nestjs/common';
import { type RunTier, SeasonEvents, SeasonQueues } from '@sluice/contracts';
import { type Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox } from '@sluice/platform/messaging';
import { v7 as uuid } from 'uuid';
import { ResourceIndex } from '../resource-index/resource-index.entity.js';
import { type SourcingRun } from './sourcing-run.entity.js';
import {
  documentMessageOf,
  LEDGER_COLUMNS,
  type LedgerEntry,
  lockFetches,
  seasonMessageOf,
} from './ledger.js';
import { tierIndexFields } from './run-records.js';

/** The moves that set a tier or its documents going. The caller holds the sport's lock. */
@Injectable()
export class TierControl {
  constructor(private readonly outbox: Outbox) {}

  /** Gives a tier its ResourceIndex record, unless it has one: those of old runs are deleted. */
  async ensureRecord(tx: Transaction, run: SourcingRun, tier: RunTier): Promise<void> {
    if (run.kind !== 'season' || tier === 'document') return;
    if (await tx.manager.existsBy(ResourceIndex, { correlationId: run.id, tier })) return;
    const fields = tierIndexFields(tier, run.sport, run.seasonYear!, run.scope);
    await tx.manager.insert(ResourceIndex, { ...fields, id: uuid(), correlationId: run.id });
  }

  /** Hands a tier to the fetcher, which goes on from its checkpoint. */
  async start(tx: Transaction, run: SourcingRun, tier: RunTier, cause?: Cause): Promise<void> {
    await tx.query(
      `WITH queued AS (UPDATE resource_index SET is_queued = true WHERE correlation_id = $1 AND tier = $2),
            moved AS (UPDATE sourcing_runs SET last_progress_at = now() WHERE id = $1)
       UPDATE run_tiers SET state = 'sourcing', started_at = coalesce(started_at, clock_timestamp())
       WHERE run_id = $1 AND tier = $2`,
      [run.id, tier],
    );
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
    await tx.query(
      `WITH rewound AS (
         UPDATE resource_index SET last_completed_utc = NULL, last_page_index = NULL, total_page_count = NULL
         WHERE correlation_id = $1 AND tier = $2),
       forgiven AS (DELETE FROM listing_failures WHERE run_id = $1 AND tier = $2)
       UPDATE run_tiers SET pass = pass + 1, item_count = NULL, completed_at = NULL WHERE run_id = $1 AND tier = $2`,
      [run.id, tier],
    );
    await this.reopenRun(tx, run);
    await this.start(tx, run, tier);
  }

  /** Sources a tier again, with its whole cascade. What is stored and final costs no request. */
  async restart(tx: Transaction, run: SourcingRun, tier: RunTier): Promise<void> {
    await lockFetches(tx);
    await tx.query(
      `WITH unlisted AS (DELETE FROM tier_items WHERE run_id = $1 AND tier = $2),
            untimed AS (UPDATE run_tiers SET started_at = NULL WHERE run_id = $1 AND tier = $2)
       UPDATE ledger SET is_tier_item = false, is_stale = state IN ('processed', 'unavailable', 'failed')
       WHERE run_id = $1 AND tier = $2`,
      [run.id, tier],
    );
    await this.relist(tx, run, tier);
  }

  /** Requests documents of the ledger again. A failed one is fetched anew; any other comes from the store. */
  async requestAgain(tx: Transaction, run: SourcingRun, hashes: string[]): Promise<void> {
    const entries = await tx.query<LedgerEntry>(
      `SELECT ${LEDGER_COLUMNS} FROM ledger WHERE run_id = $1 AND hash = ANY($2) ORDER BY length(uri), uri`,
      [run.id, hashes],
    );
    if (entries.length === 0) return;
    await tx.query(
      `WITH reopened AS (
         UPDATE ledger SET state = 'requested', reason = NULL, waiting_for = NULL, closed_at = NULL, is_stale = false
         WHERE run_id = $1 AND hash = ANY($2) RETURNING tier, uri),
       superseded AS (
         DELETE FROM dead_letters
         WHERE correlation_id = $1 AND queue = ANY($3) AND subject IN (SELECT uri FROM reopened))
       UPDATE run_tiers SET state = 'sourced', completed_at = NULL
       WHERE run_id = $1 AND state = 'completed' AND tier IN (SELECT tier FROM reopened)`,
      [run.id, hashes, [SeasonQueues.documentsToFetch.name, SeasonQueues.documentsToProduce.name]],
    );
    await this.reopenRun(tx, run);
    const requests = entries.map((entry) => {
      const request = { ...documentMessageOf(run, entry), refresh: entry.state === 'failed' };
      return message(SeasonEvents.documentRequested, request, { correlationId: run.id });
    });
    await this.outbox.publish(tx, requests);
  }

  /** Requests again what is in the given states, and reads failed listings again. Returns how many. */
  async retry(tx: Transaction, run: SourcingRun, states: LedgerEntry['state'][]): Promise<number> {
    const entries = await tx.query<{ hash: string }>(
      'SELECT hash FROM ledger WHERE run_id = $1 AND state = ANY($2)',
      [run.id, states],
    );
    await this.requestAgain(
      tx,
      run,
      entries.map(({ hash }) => hash),
    );
    return entries.length + (await this.relistFailed(tx, run));
  }

  async relistFailed(tx: Transaction, run: SourcingRun): Promise<number> {
    const failures = await tx.query<{ tier: RunTier }>(
      'SELECT tier FROM listing_failures WHERE run_id = $1',
      [run.id],
    );
    for (const tier of new Set(failures.map((failure) => failure.tier))) await this.relist(tx, run, tier);
    return failures.length;
  }

  async reopenRun(tx: Transaction, run: SourcingRun): Promise<void> {
    await tx.query(
      `UPDATE sourcing_runs SET state = 'running', completed_at = NULL, verification = NULL, last_progress_at = now()
       WHERE id = $1 AND state = 'completed'`,
      [run.id],
    );
  }
}
