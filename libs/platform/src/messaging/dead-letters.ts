import { Injectable } from '@nestjs/common';
import { Database, storableText, type Transaction } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { v7 as uuid } from 'uuid';
import { DeadLetter } from './dead-letter.entity.js';
import { Outbox } from './outbox.js';
import { MAX_MESSAGE_BYTES } from './received-message.js';

export type NewDeadLetter = Omit<DeadLetter, 'id' | 'createdAt'>;

export interface DeadLetterFilter {
  queue?: string;
  correlationId?: string;
}

const MAX_REASON_LENGTH = 2000;
const REPLAY_BATCH = 200;

const whereOf = ({ queue, correlationId }: DeadLetterFilter) => ({
  ...(queue && { queue }),
  ...(correlationId && { correlationId }),
});

/** The dead-letter queue. It is a table, so it outlives the broker and is the same on both buses. */
@Injectable()
export class DeadLetters {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  async add(tx: Transaction, letter: NewDeadLetter): Promise<void> {
    await tx.manager.insert(DeadLetter, {
      ...letter,
      id: uuid(),
      routingKey: storableText(letter.routingKey),
      body: storableText(letter.body.slice(0, MAX_MESSAGE_BYTES)),
      reason: storableText(letter.reason.slice(0, MAX_REASON_LENGTH)),
    });
  }

  async list(filter: DeadLetterFilter, page: number, pageSize: number) {
    const [items, total] = await this.database.manager.findAndCount(DeadLetter, {
      where: whereOf(filter),
      order: { id: 'DESC' },
      skip: (page - 1) * pageSize,
      take: pageSize,
    });
    return { items, total, page, pageSize };
  }

  async replay(id: string): Promise<void> {
    await this.database.transaction(async (tx) => this.resend(tx, await this.take(tx, id)));
  }

  /** Replays the matching letters that exist now, and returns how many. */
  async replayAll(filter: DeadLetterFilter): Promise<number> {
    const letters = await this.database.manager.find(DeadLetter, {
      where: whereOf(filter),
      select: { id: true },
    });
    for (let start = 0; start < letters.length; start += REPLAY_BATCH) {
      await this.database.transaction(async (tx) => {
        for (const { id } of letters.slice(start, start + REPLAY_BATCH)) {
          const letter = await this.takeIfThere(tx, id);
          if (letter) await this.resend(tx, letter);
        }
      });
    }
    return letters.length;
  }

  async discard(id: string): Promise<void> {
    await this.database.transaction((tx) => this.take(tx, id));
  }

  private resend(tx: Transaction, letter: DeadLetter): Promise<void> {
    return this.outbox.sendToQueue(tx, letter.queue, { ...letter, messageId: uuid() });
  }

  private async take(tx: Transaction, id: string): Promise<DeadLetter> {
    const letter = await this.takeIfThere(tx, id);
    if (!letter) throw new NotFoundError(`There is no dead letter ${id}.`);
    return letter;
  }

  private async takeIfThere(tx: Transaction, id: string): Promise<DeadLetter | null> {
    const letter = await tx.manager.findOne(DeadLetter, {
      where: { id },
      lock: { mode: 'pessimistic_write' },
    });
    if (letter) await tx.manager.delete(DeadLetter, { id });
    return letter;
  }
}
