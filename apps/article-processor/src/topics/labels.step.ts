import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import { activeVersion, articleTexts, saveLabels } from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Step } from '../processing/step.js';

@Injectable()
export class LabelsStep implements Step {
  readonly name = 'labels';

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
  ) {}

  /** Every batch asks which version is in use, so a new one reaches all replicas with no restart. */
  async prepare(tx: Transaction): Promise<void> {
    const active = await activeVersion(tx, this.thread.topicVersion);
    const version = active?.version ?? null;
    if (version === this.thread.topicVersion) return;
    await this.thread.call('useTopicModel', active?.file ?? null);
    this.thread.topicVersion = version;
  }

  async run(tx: Transaction, { articleIds }: Batch): Promise<void> {
    const articles = await articleTexts(tx, articleIds);
    const predictions = await this.thread.call('classify', articles);
    const labelled = await saveLabels(
      tx,
      articles.map(({ id }, i) => ({ id, ...predictions[i]! })),
    );
    await this.announcer.announce(
      tx,
      ArticleEvents.articleLabeled,
      new Map(labelled.map(({ id, ...labels }) => [id, labels])),
    );
  }
}
