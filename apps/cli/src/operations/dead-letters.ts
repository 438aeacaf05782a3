import { DeadLetterQuery, parseRequest } from '@sluice/contracts';
import { UsageError } from '@sluice/platform/errors';
import { DeadLetters } from '@sluice/platform/messaging';
import { isUUID } from 'class-validator';
import { type JsonOption, printResult } from '../command-kit.js';
import { withServices } from '../lifecycle.js';
import { textTable } from '../text-table.js';

interface FilterOptions extends JsonOption {
  queue?: string;
  run?: string;
  page?: number;
}

const withDeadLetters = <T>(work: (deadLetters: DeadLetters) => Promise<T>) =>
  withServices({ modules: [] }, (app) => work(app.get(DeadLetters)));

const queryOf = ({ queue, run, page }: FilterOptions) =>
  parseRequest(DeadLetterQuery, { queue, correlationId: run, page });

function checked(id: string): string {
  if (!isUUID(id, 'loose'))
    throw new UsageError(`"${id}" is not an id. "sluice dead-letters list" shows them.`);
  return id;
}

export async function listDeadLetters(options: FilterOptions): Promise<void> {
  const query = queryOf(options);
  const page = await withDeadLetters((deadLetters) => deadLetters.list(query, query.page, query.pageSize));
  printResult(options, page, ({ items, total }) => {
    const rows = items.map(({ id, queue, subject, reason }) => ({ id, queue, subject, reason }));
    return total === 0 ? 'No dead letters.' : `${textTable(rows)}\n${items.length} of ${total}`;
  });
}

export async function replayDeadLetters(id: string | undefined, options: FilterOptions): Promise<void> {
  const query = queryOf(options);
  const replayed = await withDeadLetters((deadLetters) =>
    id === undefined ? deadLetters.replayAll(query) : deadLetters.replay(checked(id)).then(() => 1),
  );
  printResult(options, { replayed }, () => `Replayed ${replayed}.`);
}

export async function discardDeadLetter(id: string, options: JsonOption): Promise<void> {
  await withDeadLetters((deadLetters) => deadLetters.discard(checked(id)));
  printResult(options, { discarded: 1 }, () => 'Discarded.');
}
