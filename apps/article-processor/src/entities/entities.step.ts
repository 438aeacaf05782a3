import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import { nameKey } from '@sluice/news/analysis';
import {
  articleTexts,
  deleteEntities,
  insertEntities,
  localNamesOf,
  markAnalyzed,
} from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Step } from '../processing/step.js';

@Injectable()
export class EntitiesStep implements Step {
  readonly name = 'entities';

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
  ) {}

  async run(tx: Transaction, { articleIds }: Batch): Promise<void> {
    const articles = await articleTexts(tx, articleIds);
    const sources = await localNamesOf(
      tx,
      articles.map(({ source }) => source),
    );
    const gazetteerOf = (source: string) => sources.find(({ host }) => host === source)?.json ?? '[]';
    const { modelVersion, found } = await this.thread.call(
      'recognize',
      articles.map(({ text, source }) => ({ text, gazetteerJson: gazetteerOf(source) })),
    );
    const rows = articles.flatMap(({ id }, i) =>
      found[i]!.map((entity) => ({ id, ...entity, key: nameKey(entity.gazetteerName ?? entity.text) })),
    );

    await deleteEntities(tx, articleIds);
    await insertEntities(tx, rows);
    await markAnalyzed(tx, articleIds, modelVersion);
    const counts = new Map(articles.map(({ id }, i) => [id, { entityCount: found[i]!.length }]));
    await this.announcer.announce(tx, ArticleEvents.articleAnalyzed, counts);
  }
}
