import { Injectable } from '@nestjs/common';
import { type ArticleExtracted, NewsEvents } from '@sluice/contracts';
import { Batcher } from '@sluice/news/crawling';
import type { ExtractedArticle } from '@sluice/news/extraction';
import { Database, storableJson, type Transaction } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';
import type { LinkChange } from './link-change.js';
import type { DueLink } from './link-queue.js';
import { storeRedirect } from './store-redirect.js';

interface NewArticle extends Omit<ExtractedArticle, 'verdict' | 'reason'> {
  url: string;
  contentType: string | null;
}

export interface FetchResult {
  change: LinkChange;
  stored?: { article: NewArticle; html: Buffer };
}

const RESULTS_PER_TRANSACTION = 100;
const MAX_LINGER_MS = 100;

/** Commits what many hosts have fetched together, with the messages that announce it. */
@Injectable()
export class ResultStore {
  private readonly results = new Batcher<FetchResult>(
    (batch) => this.database.transaction((tx) => this.write(tx, batch)),
    RESULTS_PER_TRANSACTION,
  );
  private readonly redirects = new Batcher<{ link: DueLink; target: string }>(
    (batch) =>
      this.database.transaction(async (tx) => {
        for (const { link, target } of batch) await storeRedirect(tx, link, target);
      }),
    RESULTS_PER_TRANSACTION,
  );

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** `spareMs` is how long the host must wait anyway. Part of it is spent on gathering a larger batch. */
  save(result: FetchResult, spareMs = 0): Promise<void> {
    return this.results.add(result, Math.min(spareMs / 4, MAX_LINGER_MS));
  }

  saveRedirect(link: DueLink, target: string): Promise<void> {
    return this.redirects.add({ link, target });
  }

  private async write(tx: Transaction, results: FetchResult[]): Promise<void> {
    const changes = results.map(({ change }) => change);
    // A worker that lost its lease may report late, and must not undo an article.
    await tx.query(
      `UPDATE candidate_links link
       SET status = change.status, reason = left(change.reason, 500), attempts = change.attempts,
           due_at = now() + "dueInMs" * interval '1 ms', fetched_at = now()
       FROM json_to_recordset($1) AS change (id bigint, status text, reason text, attempts int, "dueInMs" float8)
       WHERE link.id = change.id AND link.id = ANY($2) AND link.status <> 'extracted'`,
      [storableJson(changes), changes.map(({ id }) => id)],
    );
    const pages = results.flatMap(({ change, stored }) => (stored ? [{ linkId: change.id, ...stored }] : []));
    if (pages.length === 0) return;

    // Each page is a parameter of its own, which travels as bytes and not as hex.
    const announcements = await tx.query<ArticleExtracted & { correlationId: string }>(
      `WITH stored AS (
         INSERT INTO articles (candidate_link_id, url, title, authors, published_at, text, language, canonical_url,
                               byline, content_type, html, source)
         SELECT page.*, (SELECT source FROM candidate_links WHERE id = "linkId")
         FROM ROWS FROM (
           json_to_recordset($1) AS ("linkId" bigint, url text, title text, authors text[], "publishedAt" timestamptz,
                                     text text, language text, "canonicalUrl" text, byline text, "contentType" text),
           unnest(ARRAY[${pages.map((_, index) => `$${index + 2}::bytea`).join(',')}])) page
         ON CONFLICT (candidate_link_id) DO NOTHING RETURNING id, candidate_link_id, url, source, title)
       SELECT slug AS dataset, stored.candidate_link_id AS "linkId", stored.id AS "articleId", url, source, title,
         correlation_id AS "correlationId"
       FROM stored, LATERAL (
         SELECT slug, correlation_id FROM dataset_links JOIN datasets ON datasets.id = dataset_id
         WHERE candidate_link_id = stored.candidate_link_id OFFSET 0) member`,
      [
        storableJson(pages.map(({ linkId, article }) => ({ linkId, ...article }))),
        ...pages.map(({ html }) => html),
      ],
    );
    await this.outbox.publish(
      tx,
      announcements.map(({ correlationId, ...payload }) =>
        message(NewsEvents.articleExtracted, payload, { correlationId }),
      ),
    );
  }
}
