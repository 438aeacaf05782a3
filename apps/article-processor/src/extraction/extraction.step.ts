import { Injectable } from '@nestjs/common';
import { deriveArticles, linksOfArticles } from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import type { Batch, Step } from '../processing/step.js';

/** Derives articles again from their links' copies, with today's code and recipes. One that no copy bears out is withdrawn. */
@Injectable()
export class ExtractionStep implements Step {
  readonly name = 'extraction';

  constructor(private readonly outbox: Outbox) {}

  async run(tx: Transaction, batch: Batch): Promise<void> {
    await deriveArticles(tx, this.outbox, await linksOfArticles(tx, batch.articleIds));
  }
}
