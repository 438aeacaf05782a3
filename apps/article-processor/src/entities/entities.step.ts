import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import { nameKey } from '@sluice/news/analysis';
import { articleTexts, deleteEntities, insertEntities, outletsOf, savePlaces } from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Step } from '../processing/step.js';
import { ProcessorSettings } from '../processor-settings.js';

/** Finds an article's names, and from them its places. */
@Injectable()
export class EntitiesStep implements Step {
  readonly name = 'entities';
  readonly follows = 'cleaning';
  readonly isOff: boolean;

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
    settings: ProcessorSettings,
  ) {
    this.isOff = !settings.entities;
  }

  async run(tx: Transaction, { articleIds }: Batch): Promise<void> {
    const articles = await articleTexts(tx, articleIds);
    const outlets = await outletsOf(
      tx,
      articles.map(({ source }) => source),
    );
    const { modelVersion, found } = await this.thread.call(
      'recognize',
      articles.map((article) => ({
        ...article,
        outlet: outlets.find(({ host }) => host === article.source),
      })),
    );
    const rows = found.flatMap(({ id, entities }) =>
      entities.map((entity) => ({ id, ...entity, key: nameKey(entity.gazetteerName ?? entity.text) })),
    );
    await deleteEntities(tx, articleIds);
    await insertEntities(tx, rows);
    await savePlaces(tx, found, modelVersion);
    const results = found.map(
      ({ id, entities, locality }) => [id, { entityCount: entities.length, locality }] as const,
    );
    await this.announcer.announce(tx, ArticleEvents.articleAnalyzed, new Map(results));
  }
}
