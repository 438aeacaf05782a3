import { NewsEvents } from '@sluice/contracts';
import { addMembers, type Dataset } from '@sluice/news/datasets';
import { packPage } from '@sluice/news/extraction';
import { hostOfArticle, saveOutletEntries } from '@sluice/news/outlets';
import { siteHost, urlKey } from '@sluice/news/urls';
import type { Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { articlesToAnnounce, joinDataset, noteHostsOfLinks } from './dataset-link-store.js';
import { holdForStoredPages, insertLinks, type NewLink } from './link-store.js';
import { type PageOrigin, savePages } from './page-store.js';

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
  return added.length;
}

/** A page that was fetched elsewhere, such as by a web archive. */
export interface ImportedPage extends Omit<NewLink, 'source'>, PageOrigin {
  /** An outlet of the dataset. By default the page's host, which then joins the dataset. */
  source?: string;
  contentType: string | null;
  /** The response's body, decompressed. */
  body: Buffer;
}

/**
 * Adds links with their pages, which extraction then reads with no request. A link that has an article keeps it.
 * Of several pages for one link, the latest counts.
 */
export async function addPages(
  tx: Transaction,
  outbox: Outbox,
  dataset: Dataset,
  pages: ImportedPage[],
  correlationId: string,
): Promise<{ linksAdded: number; pagesStored: number }> {
  const hosts = new Map(
    pages.filter(({ source }) => !source).map(({ url }) => [siteHost(url), hostOfArticle(url)]),
  );
  await saveOutletEntries(tx, dataset.id, [...hosts.values()]);
  await addMembers(tx, dataset.id, [...hosts.values()]);
  const links = pages.map((page) => ({
    ...page,
    source: page.source ?? siteHost(page.url),
    isImported: true,
  }));
  const linksAdded = await addLinks(tx, outbox, dataset, links, correlationId);

  const latest = pages.toSorted((a, b) => Number(a.capturedAt) - Number(b.capturedAt));
  const pagesStored = await storePagesOfLinks(tx, new Map(latest.map((page) => [urlKey(page.url), page])));
  await outbox.publish(tx, [
    message(NewsEvents.extractionRequested, { dataset: dataset.slug }, { correlationId }),
  ]);
  return { linksAdded, pagesStored };
}

/** Gives known links, by their keys, a page to be read. Returns how many took theirs. */
export async function storePagesOfLinks(tx: Transaction, pages: Map<string, ImportedPage>): Promise<number> {
  const held = await holdForStoredPages(
    tx,
    [...pages].map(([key, { capturedAt }]) => ({ key, capturedAt })),
  );
  const packed = [...new Map(held.map(({ id, key }) => [id, pages.get(key)!]))].map(
    ([candidateLinkId, { body, ...page }]) => ({
      ...page,
      candidateLinkId,
      pageNumber: 1,
      httpStatus: 200,
      html: packPage(body),
      isUnread: true,
    }),
  );
  await savePages(tx, packed);
  return packed.length;
}
