import { Injectable } from '@nestjs/common';
import { type DocumentMessage, type RunTier, SeasonEvents } from '@sluice/contracts';
import { type Sql, storableJson, type Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox, type OutgoingMessage } from '@sluice/platform/messaging';
import { documentCreated, hasEnded, readDocuments, SourcingRun, type StoredDocument } from '@sluice/seasons';
import type { Address } from '@sluice/seasons/espn';
import { In } from 'typeorm';
import { FetcherSignals } from '../fetcher-signals.js';
import { documentsAnswered } from '../metrics.js';
import { isFresh, type StoredAnswer } from './freshness.js';

/** A request as it is kept until it is answered. */
export interface PendingRequest {
  document: DocumentMessage;
  cause: Cause;
}

export interface IncomingRequest extends PendingRequest {
  address: Address;
  refreshedAt?: Date;
}

interface NewWaiter {
  address: Address;
  seasonYear: number | null;
  correlationId: string;
  isUrgent: boolean;
  request?: PendingRequest;
  listingOfTier?: RunTier;
}

export type Answer = StoredDocument | 'unavailable' | { failure: string };

export async function storedAnswers(sql: Sql, hashes: string[]): Promise<Map<string, StoredAnswer>> {
  const rows = await sql.query<StoredAnswer & { hash: string }>(
    `SELECT hash, source_url_hash AS "sourceUrlHash", is_final AS "isFinal", fetched_at AS "fetchedAt"
     FROM document_addresses WHERE hash = ANY($1)`,
    [hashes],
  );
  return new Map(rows.map((row) => [row.hash, row]));
}

export async function runsOf(sql: Sql, requests: PendingRequest[]): Promise<Map<string, SourcingRun>> {
  const ids = [...new Set(requests.map(({ cause }) => cause.correlationId))];
  const runs = ids.length > 0 ? await sql.manager.findBy(SourcingRun, { id: In(ids) }) : [];
  return new Map(runs.map((run) => [run.id, run]));
}

/** The one message that answers a request. */
export function answerTo(
  { document, cause }: PendingRequest,
  answer: Answer,
  run?: SourcingRun,
): OutgoingMessage {
  if (answer === 'unavailable') return message(SeasonEvents.documentUnavailable, document, cause);
  if ('failure' in answer)
    return message(SeasonEvents.documentFailed, { ...document, reason: answer.failure }, cause);
  return run?.kind === 'recurring' && answer.changedAt < run.startedAt
    ? message(SeasonEvents.documentUnchanged, document, cause)
    : message(SeasonEvents.documentCreated, documentCreated(document, answer), cause);
}

export function countAnswers(tx: Transaction, requests: PendingRequest[], source: 'espn' | 'store'): void {
  tx.afterCommit(() => {
    for (const { document } of requests)
      documentsAnswered.inc({ sport: document.sport, tier: document.tier ?? 'none', source });
  });
}

/** Answers requests from the store, and queues the rest for ESPN. The caller holds the fetcher's lock. */
@Injectable()
export class RequestDesk {
  constructor(
    private readonly outbox: Outbox,
    private readonly signals: FetcherSignals,
  ) {}

  async accept(tx: Transaction, incoming: IncomingRequest[]): Promise<void> {
    const runs = await runsOf(tx, incoming);
    const runOf = ({ cause }: PendingRequest) => runs.get(cause.correlationId);
    const answers = await storedAnswers(
      tx,
      incoming.map(({ address }) => address.hash),
    );
    const [hits, misses]: [IncomingRequest[], NewWaiter[]] = [[], []];
    for (const request of incoming) {
      const { address, document, cause, refreshedAt } = request;
      const [run, answer, seasonYear] = [
        runOf(request),
        answers.get(address.hash),
        document.seasonYear ?? null,
      ];
      if (run && hasEnded(run)) continue;
      if (answer && isFresh(answer, { address, seasonYear, run, refreshedAt }, new Date()))
        hits.push(request);
      else {
        // Someone is waiting at a terminal for a single document, so it does not queue behind a season.
        const isUrgent = run?.kind === 'document';
        misses.push({
          address,
          seasonYear,
          correlationId: cause.correlationId,
          isUrgent,
          request: { document, cause },
        });
      }
    }
    const stored = await readDocuments(
      tx,
      hits.map(({ address }) => address.hash),
    );
    const replies = hits.map((hit) =>
      answerTo(hit, stored.get(hit.address.hash) ?? 'unavailable', runOf(hit)),
    );
    await this.outbox.publish(tx, replies);
    countAnswers(tx, hits, 'store');
    await this.wait(tx, misses);
  }

  /** Has the waiters share one job for each address. */
  async wait(tx: Transaction, waiters: NewWaiter[]): Promise<void> {
    if (waiters.length === 0) return;
    const rows = waiters.map(({ address, request, ...waiter }) => ({
      hash: address.hash,
      uri: address.uri,
      season_year: address.seasonYear ?? waiter.seasonYear,
      priority: waiter.isUrgent ? 0 : 1,
      correlation_id: waiter.correlationId,
      item_of_tier: request?.document.isTierItem ? request.document.tier : null,
      listing_of_tier: waiter.listingOfTier,
      request,
    }));
    const urgentFirst = rows.toSorted((a, b) => a.priority - b.priority);
    const jobs = new Map<string, (typeof rows)[number]>();
    for (const row of urgentFirst) if (!jobs.has(row.hash)) jobs.set(row.hash, row);
    await tx.query(
      `WITH queued AS (
         INSERT INTO fetch_jobs (hash, uri, season_year, priority)
         SELECT hash, uri, season_year, priority FROM json_populate_recordset(NULL::fetch_jobs, $1)
         ON CONFLICT (hash) DO UPDATE SET priority = excluded.priority WHERE excluded.priority < fetch_jobs.priority)
       INSERT INTO fetch_waiters (hash, correlation_id, item_of_tier, listing_of_tier, request)
       SELECT hash, correlation_id, item_of_tier, listing_of_tier, request
       FROM json_populate_recordset(NULL::fetch_waiters, $2)`,
      [storableJson([...jobs.values()].map((job) => ({ ...job, request: undefined }))), storableJson(rows)],
    );
    tx.afterCommit(() => this.signals.emit('jobsQueued'));
  }
}
