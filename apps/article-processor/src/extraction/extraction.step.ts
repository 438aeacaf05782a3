import { Injectable } from '@nestjs/common';
import { saveExtraction, storedPages } from '@sluice/news/articles';
import { laterPages } from '@sluice/news/links';
import { type OutletRules, rulesOfOutlets, timeZoneOfOutlet } from '@sluice/news/outlets';
import type { Transaction } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import type { Batch, Step } from '../processing/step.js';

const optionsOf = (rules?: OutletRules) => ({
  recipe: rules?.recipe,
  timeZone: rules && timeZoneOfOutlet(rules),
});

/** Runs today's extractor on stored HTML. */
@Injectable()
export class ExtractionStep implements Step {
  readonly name = 'extraction';

  constructor(private readonly thread: AnalysisThread) {}

  async run(tx: Transaction, batch: Batch): Promise<void> {
    const pages = await storedPages(tx, batch.articleIds);
    const rules = await rulesOfOutlets(
      tx,
      pages.map(({ source }) => source),
    );
    const later = await laterPages(
      tx,
      pages.map(({ candidateLinkId }) => candidateLinkId),
    );
    const articles = await this.thread.call(
      'extract',
      pages.map((first) => ({
        pages: [first, ...later.filter(({ candidateLinkId }) => candidateLinkId === first.candidateLinkId)],
        options: optionsOf(rules.get(first.source)),
      })),
    );
    const refused = articles.find(({ verdict }) => verdict !== 'article');
    if (refused) throw new SluiceError(`The stored page no longer reads as an article: ${refused.reason}`);
    await saveExtraction(
      tx,
      articles.map((article, i) => ({ ...article, id: pages[i]!.id })),
    );
  }
}
