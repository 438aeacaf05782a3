import { Injectable } from '@nestjs/common';
import { deleteArticlesOfLinks, insertArticles } from '@sluice/news/articles';
import { Batcher } from '@sluice/news/crawling';
import type { ExtractedArticle } from '@sluice/news/extraction';
import {
  announceArticles,
  deleteFirstPages,
  findOriginalByKey,
  findOriginals,
  forgetRedirectsTo,
  type LinkChange,
  markRejectedPagesUnread,
  type NewPage,
  noteHostsOfLinks,
  onlyOffsiteLinks,
  reopenLinks,
  saveLinkChanges,
  savePages,
  saveRedirect,
  shareOriginal,
} from '@sluice/news/links';
import { adoptHosts, timeZoneOfOutlet } from '@sluice/news/outlets';
import { normalizeUrl, siteHost, urlKey } from '@sluice/news/urls';
import { Database, type Transaction } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { dayInZone } from '@sluice/platform/text';
import type { OpenLink } from './outcome.js';
import { storyOf } from './story-identity.js';

export interface LinkResult {
  link: OpenLink;
  change: LinkChange;
  /** What was fetched, in order. All of it is kept, whatever the change. */
  pages: NewPage[];
  article?: ExtractedArticle;
}

interface Redirect {
  link: OpenLink;
  url: string;
  cookies?: string;
}

const RESULTS_PER_TRANSACTION = 100;
const MAX_LINGER_MS = 100;
const MIN_LINKS_OF_A_MOVE = 3;
const DAY_MS = 86_400_000;

/** What the listing said of the link fills in for what its page lacks. */
function articleRow({ link, article, pages }: LinkResult) {
  const { url, contentType, html, archive, capturedAt, captureLocation } = pages[0]!;
  const listedAt = link.publishedAt;
  const zone = (listedAt && listedAt.getTime() % DAY_MS !== 0 && timeZoneOfOutlet(link.rules)) || 'UTC';
  return {
    ...article!,
    title: article!.title ?? link.title,
    publishedAt: article!.publishedAt ?? listedAt,
    publishedOn: article!.publishedOn ?? (listedAt && dayInZone(listedAt, zone)),
    ...{
      candidateLinkId: link.id,
      source: link.source,
      url,
      contentType,
      html,
      archive,
      capturedAt,
      captureLocation,
    },
  };
}

const asDuplicate = (
  change: Pick<LinkChange, 'id' | 'attempts'>,
  duplicateOf: number,
  reason: string,
): LinkChange => ({
  ...change,
  ...{ status: 'not_article', cause: 'duplicate', reason, duplicateOf, storyHash: null, dueInMs: null },
});

/** Commits what many hosts have fetched together, with the messages that announce it. Each story is stored once. */
@Injectable()
export class ResultWriter {
  private readonly results = new Batcher<LinkResult>(
    (batch) => this.database.transaction((tx) => this.write(tx, batch)),
    RESULTS_PER_TRANSACTION,
  );
  private readonly redirects = new Batcher<Redirect>(
    (batch) =>
      this.database.transaction(async (tx) => {
        for (const redirect of batch) await this.writeRedirect(tx, redirect);
      }),
    RESULTS_PER_TRANSACTION,
  );

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** `spareMs` is how long the host must wait anyway. Part of it is spent on gathering a larger batch. */
  save(result: LinkResult, spareMs = 0): Promise<void> {
    return this.results.add(result, Math.min(spareMs / 4, MAX_LINGER_MS));
  }

  saveRedirect(redirect: Redirect): Promise<void> {
    return this.redirects.add(redirect);
  }

  /** Undoes what was made of an outage's answer before it was known for one. */
  takeBack(link: OpenLink, linkIds: number[]): Promise<void> {
    return this.database.transaction(async (tx) => {
      await reopenLinks(tx, linkIds);
      await deleteArticlesOfLinks(tx, linkIds);
      if (link.redirectKey) await forgetRedirectsTo(tx, link.redirectKey);
    });
  }

  /** An outlet whose every link redirects to one other site has moved there, and the pages already kept are its own. */
  async adoptNewHost(datasetId: number, source: string): Promise<void> {
    const links = await onlyOffsiteLinks(this.database, source);
    // A site that moves usually keeps its paths, and then fewer links are proof enough.
    const needed = links.every(({ keepsPath }) => keepsPath) ? 1 : MIN_LINKS_OF_A_MOVE;
    if (links.length < needed || links.some(({ host }) => host !== links[0]!.host)) return;
    await this.database.transaction(async (tx) => {
      await adoptHosts(tx, source, [links[0]!.host]);
      await markRejectedPagesUnread(tx, { datasetId, source });
    });
  }

  /** Each result's `change` is left as it was stored: an article that proves to be a copy becomes a duplicate. */
  async write(tx: Transaction, results: LinkResult[]): Promise<void> {
    const changes = await this.changesWithoutCopies(tx, results);
    const changed = await saveLinkChanges(tx, changes);
    const stored = results
      .map((result, at) => ({ ...result, change: changes[at]! }))
      .filter(({ link }) => changed.has(link.id));
    const articles = stored.filter(({ change }) => change.status === 'extracted');
    await savePages(
      tx,
      stored.flatMap(({ change, pages }) =>
        change.isOffline ? [] : pages.slice(change.status === 'extracted' ? 1 : 0),
      ),
    );
    if (articles.length > 0) {
      const ids = (await insertArticles(tx, articles.map(articleRow))).map(
        ({ candidateLinkId }) => candidateLinkId,
      );
      if (articles.some(({ link, change }) => link.fetchedAt || change.isOffline))
        await deleteFirstPages(tx, ids);
      await announceArticles(tx, this.outbox, ids);
    }
    for (const { id, duplicateOf } of stored.map(({ change }) => change))
      if (duplicateOf) await this.share(tx, id, duplicateOf);
    tx.afterCommit(() => results.forEach((result, at) => (result.change = changes[at]!)));
  }

  private async changesWithoutCopies(tx: Transaction, results: LinkResult[]): Promise<LinkChange[]> {
    const stories = results.flatMap(({ link: { id, source }, article, pages }) =>
      article ? { id, source, ...storyOf(article, pages[0]!.url) } : [],
    );
    const known = stories.length > 0 ? await findOriginals(tx, stories) : [];
    return results.map(({ link, change }) => {
      const story = stories.find(({ id }) => id === link.id);
      if (!story) return change;
      const first = stories.find(
        ({ source, storyHash, title, lead }) =>
          source === story.source &&
          storyHash === story.storyHash &&
          (lead === story.lead || (title !== null && title === story.title)),
      )!;
      const original =
        known.find(({ duplicateId }) => duplicateId === link.id || duplicateId === first.id) ??
        (first === story ? undefined : results.find((result) => result.link.id === first.id)!.link);
      return original
        ? asDuplicate(change, original.id, `duplicate: the same story as ${original.url}`)
        : { ...change, storyHash: story.storyHash };
    });
  }

  /**
   * A redirect puts the link in its target host's queue, so the next hop keeps that host's pace and robots.txt.
   * If another link already stands for the target, this one becomes its duplicate and the page is fetched once.
   */
  private async writeRedirect(tx: Transaction, { link, url, cookies }: Redirect): Promise<void> {
    const [redirectKey, fetchHost] = [urlKey(normalizeUrl(url)!), siteHost(url)];
    const original = redirectKey !== link.urlKey && (await findOriginalByKey(tx, link.id, redirectKey));
    if (original) {
      const change = asDuplicate(
        { id: link.id, attempts: link.attempts },
        original.id,
        `duplicate: redirects to ${original.url}`,
      );
      await saveLinkChanges(tx, [change]);
      return this.share(tx, link.id, original.id);
    }
    await registerHosts(tx, [fetchHost]);
    const hop = {
      redirectUrl: url,
      redirectKey,
      fetchHost,
      redirects: link.redirects + 1,
      cookies: cookies ?? null,
    };
    await saveRedirect(tx, { id: link.id, ...hop });
    await noteHostsOfLinks(tx, [link.id]);
  }

  private async share(tx: Transaction, duplicateId: number, originalId: number): Promise<void> {
    const joined = await shareOriginal(tx, duplicateId, originalId);
    if (joined.length === 0) return;
    await noteHostsOfLinks(tx, [originalId]);
    await announceArticles(
      tx,
      this.outbox,
      [originalId],
      joined.map(({ datasetId }) => datasetId),
    );
  }
}
