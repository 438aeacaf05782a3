import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import {
  articlesToClean,
  CLEANING_LOCK,
  deleteEntities,
  indexArticles,
  queueAgain,
  replaceAuthors,
  reserveOutlets,
  restoreDecisions,
  saveCleaning,
} from '@sluice/news/articles';
import { lockEach, type Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Claim, Step } from '../processing/step.js';
import { ProcessorSettings } from '../processor-settings.js';
import { learnBoilerplate } from './site-paragraph-store.js';
import { clusterStories } from './story-clusters.js';

/** Removes a site's boilerplate, and finds each article's kind, authors and originality. */
@Injectable()
export class CleaningStep implements Step {
  readonly name = 'cleaning';
  readonly follows = 'extraction';
  readonly isOff: boolean;

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
    settings: ProcessorSettings,
  ) {
    this.isOff = !settings.cleaning;
  }

  /** Replicas clean different outlets side by side, and take turns only to join copies into stories. */
  async prepare(tx: Transaction, { dataset, limit, onlyIds, isAlone }: Claim): Promise<number[]> {
    await lockEach(tx, [{ name: CLEANING_LOCK, isShared: !isAlone }]);
    return reserveOutlets(tx, dataset, limit, onlyIds);
  }

  async run(tx: Transaction, batch: Batch): Promise<void> {
    const articles = await articlesToClean(tx, batch.articleIds);
    const surveys = await this.thread.call('survey', articles);
    const { boilerplate, toCleanAgain } = await learnBoilerplate(
      tx,
      articles.map((article, i) => ({ ...article, ...surveys[i]! })),
    );
    const stripped = await this.thread.call(
      'strip',
      articles.map(({ text }, i) => ({ text, boilerplate: boilerplate[i]! })),
    );
    const cleaned = articles.map(({ id, title }, i) => ({
      id,
      title,
      text: stripped[i]!.text,
      ...surveys[i]!.kind,
    }));
    await saveCleaning(tx, cleaned);
    await restoreDecisions(tx, batch.articleIds);
    await indexArticles(tx, cleaned);
    await replaceAuthors(
      tx,
      articles.map(({ id }, i) => ({ id, authors: surveys[i]!.authors })),
    );
    // The old entities go at once, since their offsets may no longer fit the text.
    await deleteEntities(tx, batch.articleIds);
    if (toCleanAgain.length > 0) await queueAgain(tx, batch.dataset, toCleanAgain, 'cleaning');
    const stories = await clusterStories(
      tx,
      articles.map((article, i) => ({ ...article, ...stripped[i]! })),
      batch,
    );
    const results = cleaned.map(({ id, isOpinion, isObituary }) => {
      const { originality, duplicateOf } = stories.get(id)!;
      return [
        id,
        { isWire: originality === 'wire', isOpinion, isObituary, duplicateOf, originality },
      ] as const;
    });
    await this.announcer.announce(tx, ArticleEvents.articleCleaned, new Map(results));
  }
}
