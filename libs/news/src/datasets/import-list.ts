import { DATASET_SLUG, InvalidInputError } from '@sluice/contracts';
import { hostOfSource, siteHost } from '@sluice/news/links';
import type { Database, Transaction } from '@sluice/platform/database';
import type { Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { randomUUID } from 'node:crypto';
import { nextDiscoveryAfter } from './dataset-settings.js';
import { addMembers } from './dataset-source-store.js';
import { createDataset, findDataset, updateDataset } from './dataset-store.js';
import type { Dataset } from './dataset.entity.js';
import { foldLinkCounts } from './link-count-store.js';
import { addLinks, LINKS_PER_TRANSACTION } from './link-intake.js';
import type { ListedSource, RowReading, SkippedRow, SourceList } from './source-list/source-list.js';
import { saveListedSources } from './source-store.js';
import { townTimeZone } from './time-zone.js';

const SOURCES_PER_TRANSACTION = 200;

export interface ImportReport {
  dataset: string;
  isNew: boolean;
  sources: number;
  sourcesAdded: number;
  links: number;
  linksAdded: number;
  skipped: SkippedRow[];
  /** How each outlet's address that has a path was read. */
  readings: RowReading[];
}

export function checkSlug(slug: string): void {
  if (DATASET_SLUG.test(slug)) return;
  throw InvalidInputError.of(
    'slug',
    'must be 1 to 63 letters, digits, "-" or "_", and start with a letter or digit',
  );
}

/** Finds the dataset, or creates it with the default settings. */
export async function ensureDataset(
  tx: Transaction,
  slug: string,
): Promise<{ dataset: Dataset; isNew: boolean }> {
  checkSlug(slug);
  const isNew = await createDataset(tx, slug);
  const dataset = await findDataset(tx, slug);
  if (isNew)
    await updateDataset(tx, dataset.id, { nextDiscoveryAt: nextDiscoveryAfter(dataset.cron, new Date()) });
  return { dataset, isNew };
}

async function addSources(tx: Transaction, dataset: Dataset, sources: ListedSource[]): Promise<number> {
  await registerHosts(
    tx,
    sources.map(({ host }) => hostOfSource(host)),
  );
  await saveListedSources(tx, dataset.id, sources);
  return addMembers(tx, dataset.id, sources);
}

/** Creates the dataset if need be, and adds the list to it. Run again, it adds only what is missing. */
export async function importList(
  database: Database,
  outbox: Outbox,
  slug: string,
  list: SourceList,
): Promise<ImportReport> {
  const { sources, articleUrls, skipped, readings } = list;
  const { dataset, isNew } = await database.transaction((tx) => ensureDataset(tx, slug));
  for (const source of sources) source.timeZone ??= await townTimeZone(source);
  const correlationId = randomUUID();
  let [sourcesAdded, linksAdded] = [0, 0];
  for (let at = 0; at < sources.length; at += SOURCES_PER_TRANSACTION) {
    const some = sources.slice(at, at + SOURCES_PER_TRANSACTION);
    sourcesAdded += await database.transaction((tx) => addSources(tx, dataset, some));
  }
  for (let at = 0; at < articleUrls.length; at += LINKS_PER_TRANSACTION) {
    const links = articleUrls
      .slice(at, at + LINKS_PER_TRANSACTION)
      .map((url) => ({ url, source: siteHost(url), isImported: true }));
    linksAdded += await database.transaction((tx) => addLinks(tx, outbox, dataset, links, correlationId));
    await foldLinkCounts(database);
  }
  return {
    dataset: dataset.slug,
    isNew,
    sources: sources.length,
    sourcesAdded,
    links: articleUrls.length,
    linksAdded,
    skipped,
    readings,
  };
}
