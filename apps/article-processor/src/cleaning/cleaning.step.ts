import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import type { ArticleKind, PublishedArticle } from '@sluice/news/analysis';
import { CLEANING_LOCK, searchText } from '@sluice/news/articles';
import { lock, storableJson, type Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../turns/announcer.js';
import type { Batch, Step } from '../turns/step.js';
import { queueSteps } from '../turns/tasks.js';
import { findOriginals } from './near-duplicates.js';
import { learnBoilerplate } from './site-boilerplate.js';

interface CleanedArticle extends ArticleKind {
  id: number;
  text: string;
  searchText: string;
  duplicateOf: number | null;
}

/** Removes a site's boilerplate, and marks wire, opinion, obituaries and near-duplicates. */
@Injectable()
export class CleaningStep implements Step {
  readonly name = 'cleaning';

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
  ) {}

  /** One replica cleans at a time. Two copies of a story cleaned at once would not see each other. */
  prepare(tx: Transaction): Promise<void> {
    return lock(tx, CLEANING_LOCK);
  }

  async run(tx: Transaction, batch: Batch): Promise<void> {
    const articles = await tx.query<PublishedArticle & { id: number; source: string }>(
      `SELECT id, source, url, coalesce(title, '') AS title, authors, byline, coalesce(original_text, text) AS text
       FROM articles WHERE id = ANY($1) ORDER BY id`,
      [batch.articleIds],
    );
    const surveys = await this.thread.call('survey', articles);
    const { boilerplate, toMend } = await learnBoilerplate(
      tx,
      articles.map((article, i) => ({ ...article, ...surveys[i]! })),
    );
    const stripped = await this.thread.call(
      'strip',
      articles.map(({ text }, i) => ({ text, boilerplate: boilerplate[i]! })),
    );
    const originals = await findOriginals(
      tx,
      articles.map(({ id }, i) => ({ id, ...stripped[i]! })),
    );
    const cleaned = articles.map(({ id, title }, i) => {
      const { text } = stripped[i]!;
      return {
        id,
        text,
        searchText: searchText(`${title}\n${text}`),
        duplicateOf: originals.get(id)!,
        ...surveys[i]!.kind,
      };
    });

    await this.store(tx, cleaned);
    await queueSteps(tx, batch, ['labels', 'entities']);
    if (toMend.length > 0) await queueSteps(tx, { ...batch, articleIds: toMend }, ['cleaning']);
    const results = cleaned.map(
      ({ id, wireService, isOpinion, isObituary, duplicateOf }) =>
        [id, { isWire: wireService !== null, isOpinion, isObituary, duplicateOf }] as const,
    );
    await this.announcer.announce(tx, ArticleEvents.articleCleaned, new Map(results));
  }

  /** The old entities go at once, since their offsets may no longer fit the text. */
  private async store(tx: Transaction, cleaned: CleanedArticle[]): Promise<void> {
    await tx.query(
      `WITH given AS (
         SELECT * FROM json_to_recordset($1) r (id bigint, text text, "searchText" text, "wireService" text,
                                                "isOpinion" boolean, "isObituary" boolean, "duplicateOf" bigint)),
       unmarked AS (DELETE FROM article_entities WHERE article_id = ANY($2)),
       indexed AS (
         INSERT INTO article_search SELECT id, to_tsvector('english', "searchText") FROM given
         ON CONFLICT (article_id) DO UPDATE SET words = excluded.words)
       UPDATE articles a SET status = 'cleaned', original_text = coalesce(a.original_text, a.text), text = given.text,
         is_wire = "wireService" IS NOT NULL, wire_service = "wireService", is_opinion = "isOpinion",
         is_obituary = "isObituary", duplicate_of = "duplicateOf", cleaned_at = now(), analyzed_at = NULL
       FROM given WHERE a.id = given.id AND a.id = ANY($2)`,
      [storableJson(cleaned), cleaned.map(({ id }) => id)],
    );
  }
}
