import { Injectable } from '@nestjs/common';
import type { LinkStatus } from '@sluice/contracts';
import { ALIAS_REASONS, deriveArticles, type NewCopy } from '@sluice/news/articles';
import { Batcher } from '@sluice/news/crawling';
import {
  findOriginalByKey,
  forgetRedirectsTo,
  type LinkChange,
  noteHostsOfLinks,
  onlyOffsiteLinks,
  type OpenLink,
  reopenLinks,
  requestDerivingOfRejected,
  saveLinkChanges,
  saveRedirect,
  shareArticle,
} from '@sluice/news/links';
import { adoptHosts } from '@sluice/news/outlets';
import { normalizeUrl, siteHost, urlKey } from '@sluice/news/urls';
import { Database, type Transaction } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';

/** The new status of each link that has changed, by its id. */
export type Statuses = Map<number, LinkStatus>;

export interface LinkResult {
  change: LinkChange;
  /** The pages that were fetched. */
  copies: NewCopy[];
}

interface Redirect {
  link: OpenLink;
  url: string;
  cookies?: string;
}

const RESULTS_PER_TRANSACTION = 100;
const MAX_LINGER_MS = 100;
const MIN_LINKS_OF_A_MOVE = 3;

/** Commits what many hosts have answered together, with the articles that come of it. */
@Injectable()
export class ResultWriter {
  private readonly results = new Batcher<LinkResult & { status?: LinkStatus }>(async (batch) => {
    const statuses = await this.database.transaction((tx) => this.write(tx, batch));
    for (const result of batch) result.status = statuses.get(result.change.id);
  }, RESULTS_PER_TRANSACTION);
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

  /** Returns the link's new status. `spareMs` is how long the host must wait anyway, part of which gathers a larger batch. */
  async save(result: LinkResult, spareMs = 0): Promise<LinkStatus> {
    const queued = { ...result, status: undefined };
    await this.results.add(queued, Math.min(spareMs / 4, MAX_LINGER_MS));
    return queued.status ?? result.change.status;
  }

  saveRedirect(redirect: Redirect): Promise<void> {
    return this.redirects.add(redirect);
  }

  /** Undoes what was made of an answer before it was known for a notice or an outage. */
  takeBack(link: OpenLink, misledIds: number[], misjudgedIds?: number[]): Promise<Statuses> {
    return this.database.transaction(async (tx) => {
      const statuses = await deriveArticles(tx, this.outbox, misledIds);
      if (!misjudgedIds) return statuses;
      await reopenLinks(tx, misjudgedIds);
      if (link.redirectKey) await forgetRedirectsTo(tx, link.redirectKey);
      return new Map([...statuses, ...misjudgedIds.map((id) => [id, 'discovered'] as const)]);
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
      await requestDerivingOfRejected(tx, { datasetId, source });
    });
  }

  private async write(tx: Transaction, results: LinkResult[]): Promise<Statuses> {
    await saveLinkChanges(
      tx,
      results.map(({ change }) => change),
    );
    // A wall tells of the whole outlet, even if it came with no page.
    const telling = results.filter(({ copies, change }) => copies.length > 0 || change.status !== 'article');
    return deriveArticles(
      tx,
      this.outbox,
      telling.map(({ change }) => change.id),
      telling.flatMap(({ copies }) => copies),
    );
  }

  /**
   * A redirect puts the link in its target host's queue, so the next hop keeps that host's pace and robots.txt.
   * If another link already stands for the target, this one becomes its duplicate and the page is fetched once.
   */
  private async writeRedirect(tx: Transaction, { link, url, cookies }: Redirect): Promise<void> {
    const redirectKey = urlKey(normalizeUrl(url)!);
    const original = redirectKey !== link.urlKey && (await findOriginalByKey(tx, link.id, redirectKey));
    if (original) {
      const reason = ALIAS_REASONS.redirect + original.url;
      await saveLinkChanges(tx, [
        {
          id: link.id,
          attempts: link.attempts,
          status: 'not_article',
          cause: 'duplicate',
          reason,
          duplicateOf: original.id,
          dueInMs: null,
        },
      ]);
      return shareArticle(tx, this.outbox, link.id, original.id);
    }
    const fetchHost = siteHost(url);
    await registerHosts(tx, [fetchHost]);
    await saveRedirect(tx, {
      id: link.id,
      redirectUrl: url,
      redirectKey,
      fetchHost,
      redirects: link.redirects + 1,
      cookies: cookies ?? null,
    });
    await noteHostsOfLinks(tx, [link.id]);
  }
}
