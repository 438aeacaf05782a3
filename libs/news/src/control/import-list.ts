import { hostOfSource, siteHost } from '@sluice/news/urls';
import type { Database, Transaction } from '@sluice/platform/database';
import type { Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { randomUUID } from 'node:crypto';
import { addMembers, type Dataset, ensureDataset } from '@sluice/news/datasets';
import { addLinks, foldLinkCounts, LINKS_PER_TRANSACTION } from '@sluice/news/links';
import {
  type ListedSource,
  type RowReading,
  saveListedSources,
  type SkippedRow,
  type SourceList,
  townTimeZone,
} from '@sluice/news/outlets';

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
