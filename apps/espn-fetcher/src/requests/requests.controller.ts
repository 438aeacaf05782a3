import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { type DocumentRequested, SeasonQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { Outbox, type Received } from '@sluice/platform/messaging';
import { addressOf, EspnSettings } from '@sluice/seasons/espn';
import { lockFetches } from '@sluice/seasons/runs';
import { FetcherSignals } from '../fetcher-signals.js';
import { answerTo, RequestScheduler } from './request-scheduler.js';

const NOT_ESPN = { failure: "The URI is not one of a supported league at ESPN's core API." };

@Controller()
export class RequestsController {
  constructor(
    private readonly scheduler: RequestScheduler,
    private readonly outbox: Outbox,
    private readonly signals: FetcherSignals,
    private readonly espn: EspnSettings,
  ) {}

  @EventPattern<string>(SeasonQueues.documentsToFetch.name)
  async onDocumentsRequested(
    @Payload() batch: Received<DocumentRequested>[],
    @Ctx() tx: Transaction,
  ): Promise<void> {
    const requests = batch.map(({ payload: { refresh, ...document }, correlationId, messageId }) => ({
      document,
      cause: { correlationId, messageId },
      address: addressOf(document.uri, this.espn.host),
      refreshedAt: refresh ? new Date() : undefined,
    }));
    const refusals = requests.filter(({ address }) => !address).map((request) => answerTo(request, NOT_ESPN));
    await this.outbox.publish(tx, refusals);
    await lockFetches(tx);
    await this.scheduler.accept(
      tx,
      requests.flatMap(({ address, ...request }) => (address ? [{ ...request, address }] : [])),
    );
  }

  @EventPattern<string>(SeasonQueues.tiersToFetch.name)
  onTiersStarted(@Ctx() tx: Transaction): void {
    tx.afterCommit(() => {
      this.signals.emit('tiersMayAdvance');
      this.signals.emit('jobsQueued');
    });
  }
}
