import { Injectable } from '@nestjs/common';
import { SeasonEvents } from '@sluice/contracts';
import type { Sql, Transaction } from '@sluice/platform/database';
import { message, Outbox, type OutgoingMessage } from '@sluice/platform/messaging';
import { readDocuments, storedAnswers, type StoredDocument } from '@sluice/seasons/documents';
import type { Address } from '@sluice/seasons/espn';
import {
  addWaiters,
  documentCreated,
  isAbandoned,
  type NewWaiter,
  type PendingRequest,
  PRIORITY,
  SourcingRun,
} from '@sluice/seasons/runs';
import { In } from 'typeorm';
import { FetcherSignals } from '../fetcher-signals.js';
import { documentsAnswered } from '../metrics.js';
import { isFresh } from './freshness.js';

export interface IncomingRequest extends PendingRequest {
  address: Address;
  refreshedAt?: Date;
}

export interface Failure {
  failure: string;
  isRefusal?: boolean;
}

export type Answer = StoredDocument | 'unavailable' | Failure;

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
    return message(
      SeasonEvents.documentFailed,
      { ...document, reason: answer.failure, isRefusal: answer.isRefusal },
      cause,
    );
  return run?.kind === 'recurring' && answer.changedAt < run.startedAt
    ? message(SeasonEvents.documentUnchanged, document, cause)
    : message(SeasonEvents.documentCreated, documentCreated(document, answer), cause);
}

export function countAnswers(tx: Transaction, requests: PendingRequest[], from: 'espn' | 'store'): void {
  tx.afterCommit(() => {
    for (const { document } of requests)
      documentsAnswered.inc({ sport: document.sport, tier: document.tier ?? 'none', source: from });
  });
}

function priorityOf({ address, document }: IncomingRequest, run?: SourcingRun): number {
  if (run?.kind === 'document') return PRIORITY.urgent;
  return address.api === 'site' || document.tier === 'season' ? PRIORITY.early : PRIORITY.usual;
}

/** Answers requests from the store, and queues the rest for ESPN. The caller holds the fetcher's lock. */
@Injectable()
export class RequestScheduler {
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
    const hits: IncomingRequest[] = [];
    const misses: NewWaiter[] = [];
    for (const request of incoming) {
      const { address, document, cause, refreshedAt } = request;
      const run = runOf(request);
      const answer = answers.get(address.hash);
      const seasonYear = document.seasonYear ?? null;
      if (run && isAbandoned(run)) continue;
      if (answer && isFresh(answer, { address, seasonYear, run, refreshedAt }, new Date()))
        hits.push(request);
      else {
        misses.push({
          address,
          seasonYear,
          correlationId: cause.correlationId,
          priority: priorityOf(request, run),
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
    await addWaiters(tx, waiters);
    tx.afterCommit(() => this.signals.emit('jobsQueued'));
  }
}
