import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { routingKeyOf, SeasonQueues } from '@sluice/contracts';
import { Database, storableJson, type Transaction } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { HttpClient } from '@sluice/platform/http';
import { DeadLetters, type Received } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { backoffMs, WorkLoop } from '@sluice/platform/work';
import { type Channel, channelsOf, SEND_TIMEOUT_MS } from './channels.js';
import { noticeOf, type SeasonNews } from './notice.js';
import { NotificationSettings } from './notification-settings.js';

interface Pending {
  channel: string;
  routingKey: string;
  message: SeasonNews;
  attempts: number;
}

const MAX_ATTEMPTS = 12;
const MAX_BACKOFF_MS = 3_600_000;
const LEASE_MS = 4 * SEND_TIMEOUT_MS;
const POLL_MS = 1000;

/** Sends each completion, failure and stall to every channel. A channel that fails is retried alone. */
@Controller()
export class Notifier implements OnApplicationBootstrap, OnModuleDestroy {
  // The receivers are the operator's choice, so they may be private.
  private readonly http = new HttpClient({ guard: 'off', breaker: 'off', timeoutMs: SEND_TIMEOUT_MS });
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

  /** A replayed dead letter has the same message id, so only the channels that failed send again. */
  @EventPattern<string>(SeasonQueues.notifications.name)
  async onSeasonNews(@Payload() batch: Received[], @Ctx() tx: Transaction): Promise<void> {
    for (const { event, payload, ...envelope } of batch) {
      await tx.query(
        `INSERT INTO notifications (message_id, channel, correlation_id, routing_key, message)
         SELECT $1, unnest($2::text[]), $3, $4, $5
         ON CONFLICT (message_id, channel) DO UPDATE SET state = 'pending', attempts = 0, due_at = now()
         WHERE notifications.state = 'failed'`,
        [
          envelope.messageId,
          Object.keys(this.channels),
          envelope.correlationId,
          routingKeyOf(event, payload),
          storableJson({ ...payload, ...envelope }),
        ],
      );
    }
    tx.afterCommit(() => this.loop.wake());
  }

  private async sendDue(): Promise<number> {
    const due = await this.database.query<Pending>(
      `UPDATE notifications SET due_at = now() + $2 * interval '1 ms' WHERE (message_id, channel) IN (
         SELECT message_id, channel FROM notifications WHERE state = 'pending' AND due_at <= now() AND channel = ANY($1)
         ORDER BY due_at LIMIT 10 FOR UPDATE SKIP LOCKED)
       RETURNING channel, routing_key AS "routingKey", message, attempts + 1 AS attempts`,
      [Object.keys(this.channels), LEASE_MS],
    );
    await Promise.all(due.map((pending) => this.send(pending)));
    return due.length > 0 ? 0 : POLL_MS;
  }

  private async send({ channel, routingKey, message, attempts }: Pending): Promise<void> {
    const { messageId, correlationId } = message;
    const notice = noticeOf(message);
    const failure = await this.channels[channel]!(notice).then(() => undefined, describeError);
    const state = failure === undefined ? 'sent' : attempts < MAX_ATTEMPTS ? 'pending' : 'failed';
    const delayMs = backoffMs(attempts, {
      baseMs: this.settings.retryBaseSeconds * 1000,
      maxMs: MAX_BACKOFF_MS,
    });
    await this.database.transaction(async (tx) => {
      await tx.query(
        `UPDATE notifications SET state = $3, attempts = $4, due_at = now() + $5 * interval '1 ms'
         WHERE message_id = $1 AND channel = $2`,
        [messageId, channel, state, attempts, delayMs],
      );
      if (state !== 'failed') return;
      const letter = { queue: SeasonQueues.notifications.name, routingKey, correlationId, attempts };
      await this.deadLetters.add(tx, {
        ...letter,
        subject: notice.subject,
        body: JSON.stringify(message),
        reason: `${channel}: ${failure}`,
      });
    });
    if (failure === undefined) log.info({ correlationId, channel, type: notice.type }, 'Sent a notification');
    else log.warn({ correlationId, channel, attempts }, `A notification failed: ${failure}`);
  }
}
