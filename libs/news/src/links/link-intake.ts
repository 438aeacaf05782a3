import { NewsEvents } from '@sluice/contracts';
import { addMembers, type Dataset } from '@sluice/news/datasets';
import { packPage } from '@sluice/news/extraction';
import { hostOfArticle, saveOutletEntries } from '@sluice/news/outlets';
import { siteHost, urlKey } from '@sluice/news/urls';
import type { Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { insertCopies } from './copies/copy-store.js';
import type { Copy } from './copies/copy.js';
import {
  articlesToAnnounce,
  datasetsOfLinks,
  joinDataset,
  noteHostsOfLinks,
  shareOriginal,
} from './dataset-link-store.js';
import { requestDeriving, requestDerivingOfListingTexts } from './derivation-store.js';
import { insertLinks, linksByKey, type NewLink, noteListings, reopenLinks } from './link-store.js';

export const LINKS_PER_TRANSACTION = 2000;

/** Publishes `article.extracted` for those of the links that have an article: to the datasets named, or else to all. */
export async function announceArticles(
  tx: Transaction,
  outbox: Outbox,
  linkIds: number[],
  datasetIds?: number[],
): Promise<void> {
  if (linkIds.length === 0) return;
  const articles = await articlesToAnnounce(tx, linkIds, datasetIds);
  await outbox.publish(
    tx,
    articles.map(({ correlationId, ...payload }) =>
      message(NewsEvents.articleExtracted, payload, { correlationId }),
    ),
  );
}

/** Gives the original of a duplicate to the duplicate's datasets. */
export async function shareArticle(
  tx: Transaction,
  outbox: Outbox,
  duplicateId: number,
  originalId: number,
): Promise<void> {
  const joined = await shareOriginal(tx, duplicateId, originalId);
  if (joined.length === 0) return;
  await noteHostsOfLinks(tx, [originalId]);
  await announceArticles(
    tx,
    outbox,
    [originalId],
    joined.map(({ datasetId }) => datasetId),
  );
}

/** Notes which listings name known links. One that was known only from an archive or a file is now asked of the live site. */
export async function noteListedLinks(
  tx: Transaction,
  links: Pick<NewLink, 'url' | 'listedBy'>[],
): Promise<void> {
  const unasked = await noteListings(tx, links);
  if (unasked.length > 0) await reopenLinks(tx, unasked);
}

/**
 * Adds links to a dataset, and returns how many are new to it. A link that another dataset has, or that a
 * redirect has already reached, is shared and not stored again. Addresses must be normalised.
 */
export async function addLinks(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  links: NewLink[],
  correlationId: string,
): Promise<number> {
  await registerHosts(
    tx,
    links.map(({ url }) => siteHost(url)),
  );
  await insertLinks(tx, links);
  await noteListedLinks(tx, links);
  const added = await joinDataset(
    tx,
    dataset.id,
    links.map(({ url }) => urlKey(url)),
    correlationId,
  );
  if (added.length === 0) return 0;
  await noteHostsOfLinks(
    tx,
    added.map(({ linkId }) => linkId),
  );
  await outbox.publish(tx, [
    ...added.map(({ status, ...link }) =>
      message(NewsEvents.linkDiscovered, { dataset: dataset.slug, ...link }, { correlationId }),
    ),
    message(NewsEvents.verificationRequested, { dataset: dataset.slug }, { correlationId }),
  ]);
  const extracted = added.filter(({ status }) => status === 'extracted').map(({ linkId }) => linkId);
  await announceArticles(tx, outbox, extracted, [dataset.id]);
  if (dataset.pagesOnly) await requestDerivingOfListingTexts(tx, {}, extracted);
  return added.length;
}

/** A page that reached Sluice by another way than a request for its own address. */
export interface OutsideCopy extends Pick<
  Copy,
  'copyKind' | 'url' | 'contentType' | 'capturedAt' | 'captureLocation' | 'isSample'
> {
  /** Decompressed. */
  body: Buffer;
}

export function packCopy(candidateLinkId: number, { body, ...copy }: OutsideCopy): Copy {
  return { ...copy, candidateLinkId, pageNumber: 1, httpStatus: 200, html: packPage(body) };
}

/** Stores copies for extraction, which reads them with no request. Returns how many of them were new. */
export async function addCopies(tx: Transaction, outbox: Outbox, copies: Copy[]): Promise<number> {
  const linkIds = await insertCopies(tx, copies, { skipsKnown: true });
  await requestDeriving(tx, linkIds);
  await wakeExtraction(tx, outbox, linkIds);
  return linkIds.length;
}

/** Tells extraction that the datasets of these links have work for it. */
export async function wakeExtraction(tx: Transaction, outbox: Outbox, linkIds: number[]): Promise<void> {
  if (linkIds.length === 0) return;
  const runs = await datasetsOfLinks(tx, linkIds);
  await outbox.publish(
    tx,
    runs.map(({ dataset, correlationId }) =>
      message(NewsEvents.extractionRequested, { dataset }, { correlationId }),
    ),
  );
}

/**
 * Adds the links of a user's own pages or stories to a dataset. One without an outlet goes to its host, which joins the
 * dataset. Returns each link's id by its key, and how many are new to the dataset.
 */
export async function addImportedLinks(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  links: (Pick<NewLink, 'url'> & { source?: string })[],
  correlationId: string,
): Promise<{ ids: Map<string, number>; added: number }> {
  const hosts = new Map(
    links.filter(({ source }) => !source).map(({ url }) => [siteHost(url), hostOfArticle(url)]),
  );
  await saveOutletEntries(tx, dataset.id, [...hosts.values()]);
  await addMembers(tx, dataset.id, [...hosts.values()]);
  const imported = links.map(({ url, source }) => ({
    url,
    source: source ?? siteHost(url),
    isImported: true,
  }));
  const added = await addLinks(tx, outbox, dataset, imported, correlationId);
  const known = await linksByKey(
    tx,
    links.map(({ url }) => urlKey(url)),
  );
  return { ids: new Map(known.map(({ key, id }) => [key, id])), added };
}
