import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { routingKeyOf, type SeasonCompleted, SeasonQueues, type SeasonStalled } from '@sluice/contracts';
import { Database, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { HttpClient } from '@sluice/platform/http';
import { DeadLetters, type Received } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { WorkLoop } from '@sluice/platform/work';
import {
  claimNotifications,
  type Notification,
  NOTIFICATION_QUEUE,
  queueNotifications,
} from '@sluice/seasons/runs';
import { type Channel, channelsOf, SEND_TIMEOUT_MS } from './channels.js';
import { noticeOf } from './notice.js';
import { NotificationSettings } from './notification-settings.js';

const MAX_BACKOFF_MS = 3_600_000;
const POLL_MS = 1000;

/** Sends each completion, failure and stall to every channel. A channel that fails is retried alone. */
@Controller()
export class Notifier implements OnApplicationBootstrap, OnModuleDestroy {
  // The receivers are the operator's choice, so they may be private.
  private readonly http = new HttpClient({
    guard: 'off',
    breaker: 'off',
    isOperatorsOwn: true,
    timeoutMs: SEND_TIMEOUT_MS,
  });
  private readonly channels: Record<string, Channel>;
  private readonly loop = new WorkLoop('Sending notifications', () => this.sendDue());

  constructor(
    private readonly database: Database,
    private readonly deadLetters: DeadLetters,
    private readonly settings: NotificationSettings,
  ) {
    this.channels = channelsOf(settings, this.http);
  }

  onApplicationBootstrap(): void {
    if (Object.keys(this.channels).length > 0) this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
    await this.http.close();
  }

  @EventPattern<string>(SeasonQueues.notifications.name)
  async onSeasonNews(
    @Payload() batch: Received<SeasonCompleted | SeasonStalled>[],
    @Ctx() tx: Transaction,
  ): Promise<void> {
    for (const { event, payload, ...envelope } of batch) {
      await queueNotifications(tx, Object.keys(this.channels), routingKeyOf(event, payload), {
        ...payload,
        ...envelope,
      });
    }
    tx.afterCommit(() => this.loop.wake());
  }

  private async sendDue(): Promise<number> {
    const due = await claimNotifications(this.database, Object.keys(this.channels));
    await Promise.all(due.map((pending) => this.send(pending)));
    return due.length > 0 ? 0 : POLL_MS;
  }

  private async send(pending: Notification): Promise<void> {
    const { channel, routingKey, correlationId, message } = pending;
    const notice = noticeOf(message);
    const attempts = pending.attempts + 1;
    const failure = await this.channels[channel]!(notice).then(() => undefined, describeError);
    if (failure === undefined) {
      await NOTIFICATION_QUEUE.postpone(this.database, pending, 0, { state: 'sent', attempts });
      return log.info({ correlationId, channel, type: notice.type }, 'Sent a notification');
    }
    const backoff = { baseMs: this.settings.retryBaseSeconds * 1000, maxMs: MAX_BACKOFF_MS };
    await this.database.transaction(async (tx) => {
      const { isGivenUp } = await NOTIFICATION_QUEUE.fail(
        tx,
        pending,
        {},
        { ...NOTIFICATION_QUEUE.options.retry, backoff },
      );
      if (!isGivenUp) return;
      const letter = { queue: SeasonQueues.notifications.name, routingKey, correlationId, attempts };
      await this.deadLetters.add(tx, {
        ...letter,
        subject: notice.subject,
        body: JSON.stringify(message),
        reason: `${channel}: ${failure}`,
      });
    });
    log.warn({ correlationId, channel, attempts }, `A notification failed: ${failure}`);
  }
}
