import { type Sql, storableText, type Transaction } from '@sluice/platform/database';
import { type FindOptionsWhere, Raw } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { DeadLetter } from './messages.entity.js';
import { MAX_MESSAGE_BYTES } from './received-message.js';

export interface DeadLetterFilter {
  queue?: string;
  correlationId?: string;
  cause?: string;
}

const MAX_REASON_LENGTH = 2000;

/** A reason without the addresses, ids and long numbers that tell one letter from the next. */
const causeOf = (reason: string) =>
  `regexp_replace(left(${reason}, 200), 'https?://\\S+|[0-9a-f-]{36}|\\d{4,}', '…', 'g')`;

const whereOf = ({ queue, correlationId, cause }: DeadLetterFilter) => ({
  ...(cause && { reason: Raw((reason) => `${causeOf(reason)} = :cause`, { cause: storableText(cause) }) }),
  ...(queue && { queue }),
  ...(correlationId && { correlationId }),
});

export async function addDeadLetter(
  tx: Transaction,
  letter: Omit<DeadLetter, 'id' | 'createdAt'>,
): Promise<void> {
  await tx.manager.insert(DeadLetter, {
    ...letter,
    id: uuid(),
    routingKey: storableText(letter.routingKey),
    body: storableText(letter.body.slice(0, MAX_MESSAGE_BYTES)),
    reason: storableText(letter.reason.slice(0, MAX_REASON_LENGTH)),
  });
}

export async function listDeadLetters(sql: Sql, filter: DeadLetterFilter, page: number, pageSize: number) {
  const [items, total] = await sql.manager.findAndCount(DeadLetter, {
    where: whereOf(filter),
    order: { id: 'DESC' },
    skip: (page - 1) * pageSize,
    take: pageSize,
  });
  return { items, total, page, pageSize };
}

export function deadLetterIds(sql: Sql, filter: DeadLetterFilter): Promise<Pick<DeadLetter, 'id'>[]> {
  return sql.manager.find(DeadLetter, { where: whereOf(filter), select: { id: true } });
}

export function deadLetterCauses(sql: Sql) {
  return sql.query<{ cause: string; count: number }>(
    `SELECT ${causeOf('reason')} AS cause, count(*) FROM dead_letters GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 50`,
  );
}

export function countDeadLetters(sql: Sql) {
  return sql.query<{ queue: string; count: number }>(
    'SELECT queue, count(*) FROM dead_letters GROUP BY queue',
  );
}

export async function takeDeadLetter(tx: Transaction, id: string): Promise<DeadLetter | null> {
  const letter = await tx.manager.findOne(DeadLetter, { where: { id }, lock: { mode: 'pessimistic_write' } });
  if (letter) await tx.manager.delete(DeadLetter, { id });
  return letter;
}

export async function deleteDeadLetters(tx: Transaction, where: FindOptionsWhere<DeadLetter>): Promise<void> {
  await tx.manager.delete(DeadLetter, where);
}
