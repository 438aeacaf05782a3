import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { SeasonEvents, type SeasonMessage, SeasonQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { isEvent, Outbox, type Received } from '@sluice/platform/messaging';
import { lockSports, markSourced } from '@sluice/seasons/runs';
import { ActiveRuns } from './active-runs.js';
import { type Arrival, Cascade } from './cascade.js';
import { Completion } from './completion.js';

function arrivalsOf(received: Received): Arrival[] {
  const cause = { correlationId: received.correlationId, messageId: received.messageId };
  if (isEvent(received, SeasonEvents.documentCreated)) {
    const { payload } = received;
    return payload.isReplay
      ? []
      : [{ document: payload, cause, answer: { json: payload.documentJson ?? null } }];
  }
  if (isEvent(received, SeasonEvents.documentFailed)) {
    const { reason, isRefusal } = received.payload;
    return [{ document: received.payload, cause, answer: { failure: reason, isRefusal } }];
  }
  // An unchanged document may still lead to one that has changed.
  const answer = received.event === SeasonEvents.documentUnchanged ? { json: null } : 'unavailable';
  const isBare =
    isEvent(received, SeasonEvents.documentUnchanged) || isEvent(received, SeasonEvents.documentUnavailable);
  return isBare ? [{ document: received.payload as Arrival['document'], cause, answer }] : [];
}

@Controller()
export class DocumentsController {
  constructor(
    private readonly outbox: Outbox,
    private readonly completion: Completion,
  ) {}

  @EventPattern<string>(SeasonQueues.documentsToProduce.name)
  async onDocuments(@Payload() batch: Received<SeasonMessage>[], @Ctx() tx: Transaction): Promise<void> {
    const sports = new Set(batch.map(({ payload }) => payload.sport));
    const arrivals = batch.flatMap(arrivalsOf);
    await lockSports(tx, sports);
    const runs = new ActiveRuns(tx);
    const advancedRuns = new Set<string>();
    for (const sport of sports) {
      const cascade = new Cascade(tx, sport, runs);
      await cascade.apply(arrivals.filter(({ document }) => document.sport === sport));
      await this.outbox.publish(tx, cascade.requests);
      for (const id of cascade.advancedRuns) advancedRuns.add(id);
    }
    for (const received of batch as Received[]) {
      if (isEvent(received, SeasonEvents.tierSourced) && (await runs.get(received.correlationId))) {
        await markSourced(tx, received.correlationId, received.payload);
      }
    }
    for (const run of runs.touched()) {
      const cause = batch.findLast(({ correlationId }) => correlationId === run.id) ?? {
        correlationId: run.id,
      };
      await this.completion.settle(tx, run, cause, { hasAdvanced: advancedRuns.has(run.id) });
    }
  }
}
