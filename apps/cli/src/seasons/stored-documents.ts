import { DOCUMENT_TYPES, type DocumentType, kebabCase } from '@sluice/contracts';
import { UsageError } from '@sluice/platform/errors';
import { Bus, countUnpublished } from '@sluice/platform/messaging';
import { DocumentReplay, rebuildTables } from '@sluice/seasons/control';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { LiveText } from '../live-text.js';
import { textTable } from '../text-table.js';
import { resolveRun, sportOf, type SportOption } from './arguments.js';
import { withSeasons } from './follow-runs.js';
import { count } from './status-text.js';

const BROKER_PATIENCE_MS = 15_000;

function documentTypeOf(text: string): DocumentType {
  const type = DOCUMENT_TYPES.find((known) =>
    [known.toLowerCase(), kebabCase(known)].includes(text.toLowerCase()),
  );
  if (!type)
    throw new UsageError(`--types: "${text}" is unknown. Allowed values: ${DOCUMENT_TYPES.join(', ')}.`);
  return type;
}

export function replay(given: string, options: SportOption & { types?: string[] }): Promise<void> {
  const types = options.types?.map(documentTypeOf);
  return withSeasons(async (app, database) => {
    const season = /^\d{4}$/.test(given)
      ? { sport: sportOf(options), seasonYear: +given }
      : await resolveRun(database, given, options);
    const announced = await app.get(DocumentReplay).replay(season.sport, season.seasonYear ?? 0, types);
    const bus = app.get(Bus);

    for (
      const since = Date.now();
      bus.publishesOutbox && (await countUnpublished(database)) > 0;
      await sleep(100)
    ) {
      if (bus.isConnected || Date.now() - since < BROKER_PATIENCE_MS) continue;
      printNote('RabbitMQ does not answer. The announcements are stored, and any service will send them.');
      break;
    }
    if (!bus.publishesOutbox) printNote('AMQP_URL is not set, so no other program can receive these.');
    printResult(options, { announced }, () => `Announced ${count(announced)} documents again.`);
  });
}

export async function rebuild(options: JsonOption): Promise<void> {
  const display = new LiveText();
  const result = await withDatabase((database) =>
    rebuildTables(database, (documents) => display.show(`Read ${count(documents)} documents`)),
  ).finally(() => display.clear());
  if (result.unreadable > 0)
    printNote(`${count(result.unreadable)} stored documents could not be read, and gave no rows.`);
  const tables = Object.entries(result.rows).map(([table, rows]) => ({ table, rows }));
  printResult(
    options,
    result,
    () => `${textTable(tables)}\nRebuilt from ${count(result.documents)} documents.`,
  );
}
