import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import {
  articlesToClean,
  CLEANING_LOCK,
  deleteEntities,
  queueSteps,
  saveCleaning,
} from '@sluice/news/articles';
import { lock, type Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Step } from '../processing/step.js';
import { findOriginals } from './fingerprint-store.js';
import { learnBoilerplate } from './site-paragraph-store.js';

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
    const articles = await articlesToClean(tx, batch.articleIds);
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
        title,
        duplicateOf: originals.get(id)!,
        ...surveys[i]!.kind,
      };
    });

    await saveCleaning(tx, cleaned);
    // The old entities go at once, since their offsets may no longer fit the text.
    await deleteEntities(tx, batch.articleIds);
    await queueSteps(tx, batch, ['labels', 'entities']);
    if (toMend.length > 0) await queueSteps(tx, { ...batch, articleIds: toMend }, ['cleaning']);
    const results = cleaned.map(
      ({ id, wireService, isOpinion, isObituary, duplicateOf }) =>
        [id, { isWire: wireService !== null, isOpinion, isObituary, duplicateOf }] as const,
    );
    await this.announcer.announce(tx, ArticleEvents.articleCleaned, new Map(results));
  }
}
