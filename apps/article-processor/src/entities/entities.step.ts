import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import { nameKey } from '@sluice/news/analysis';
import { storableJson, type Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../turns/announcer.js';
import type { Batch, Step } from '../turns/step.js';

@Injectable()
export class EntitiesStep implements Step {
  readonly name = 'entities';

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
  ) {}

  async run(tx: Transaction, { articleIds }: Batch): Promise<void> {
    const articles = await tx.query<{ id: number; text: string; source: string }>(
      'SELECT id, text, source FROM articles WHERE id = ANY($1)',
      [articleIds],
    );
    const sources = await tx.query<{ host: string; json: string }>(
      'SELECT host, gazetteer::text AS json FROM sources WHERE host = ANY($1)',
      [articles.map(({ source }) => source)],
    );
    const gazetteerOf = (source: string) => sources.find(({ host }) => host === source)?.json ?? '[]';
    const { modelVersion, found } = await this.thread.call(
      'recognize',
      articles.map(({ text, source }) => ({ text, gazetteerJson: gazetteerOf(source) })),
    );
    const rows = articles.flatMap(({ id }, i) =>
      found[i]!.map((entity) => ({ id, ...entity, key: nameKey(entity.gazetteerName ?? entity.text) })),
    );

    await tx.query(
      `WITH unmarked AS (DELETE FROM article_entities WHERE article_id = ANY($1))
       UPDATE articles SET analyzed_at = now(), entity_model_version = $2 WHERE id = ANY($1)`,
      [articleIds, modelVersion],
    );
    await tx.query(
      `INSERT INTO article_entities (article_id, text, category, start_offset, end_offset, gazetteer_name, name_key)
       SELECT * FROM json_to_recordset($1) r (id bigint, text text, category text, start integer, "end" integer,
                                              "gazetteerName" text, key text)`,
      [storableJson(rows)],
    );
    const counts = new Map(articles.map(({ id }, i) => [id, { entityCount: found[i]!.length }]));
    await this.announcer.announce(tx, ArticleEvents.articleAnalyzed, counts);
  }
}
