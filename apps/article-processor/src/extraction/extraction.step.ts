import { Injectable } from '@nestjs/common';
import { storableJson, type Transaction } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import type { Batch, Step } from '../turns/step.js';
import { queueSteps } from '../turns/tasks.js';

/** Runs today's extractor on stored HTML. */
@Injectable()
export class ExtractionStep implements Step {
  readonly name = 'extraction';

  constructor(private readonly thread: AnalysisThread) {}

  async run(tx: Transaction, batch: Batch): Promise<void> {
    const pages = await tx.query<{ id: number; url: string; html: Buffer; contentType: string | null }>(
      'SELECT id, url, html, content_type AS "contentType" FROM articles WHERE id = ANY($1)',
      [batch.articleIds],
    );
    const articles = await this.thread.call('extract', pages);
    const refused = articles.find(({ verdict }) => verdict !== 'article');
    if (refused) throw new SluiceError(`The stored page no longer reads as an article: ${refused.reason}`);
    // `text` waits for cleaning, so it never disagrees with the entities' offsets. A title or date may be the feed's.
    await tx.query(
      `UPDATE articles a SET original_text = r.text, title = coalesce(nullif(r.title, ''), a.title), authors = r.authors,
         published_at = coalesce(r."publishedAt", a.published_at), language = r.language, canonical_url = r."canonicalUrl",
         byline = r.byline
       FROM json_to_recordset($1) r (id bigint, text text, title text, authors text[], "publishedAt" timestamptz,
                                     language text, "canonicalUrl" text, byline text)
       WHERE a.id = r.id AND a.id = ANY($2)`,
      [storableJson(articles.map((article, i) => ({ ...article, id: pages[i]!.id }))), batch.articleIds],
    );
    await queueSteps(tx, batch, ['cleaning']);
  }
}
