import { Injectable } from '@nestjs/common';
import { ArticleEvents } from '@sluice/contracts';
import {
  activeVersion,
  articleTexts,
  ownModelsFor,
  saveDatasetLabels,
  saveLabels,
  unlabelledAmong,
  weightsOf,
} from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../processing/announcer.js';
import type { Batch, Step } from '../processing/step.js';
import { ProcessorSettings } from '../processor-settings.js';

@Injectable()
export class LabelsStep implements Step {
  readonly name = 'labels';
  readonly follows = 'cleaning';
  readonly isOff: boolean;
  private version?: string;

  constructor(
    private readonly thread: AnalysisThread,
    private readonly announcer: Announcer,
    settings: ProcessorSettings,
  ) {
    this.isOff = !settings.labels;
  }

  /** An article whose text has not changed keeps the labels that a researcher may have used. */
  needed(tx: Transaction, articleIds: number[]): Promise<number[]> {
    return unlabelledAmong(tx, articleIds);
  }

  /** Every batch asks which version is in use, so a new one reaches all replicas with no restart. */
  async prepare(tx: Transaction): Promise<void> {
    this.version = (await activeVersion(tx, null))?.version;
    if (this.version) await this.load(tx, this.version);
  }

  private async load(tx: Transaction, version: string): Promise<void> {
    if (await this.thread.call('hasTopicModel', version)) return;
    await this.thread.call('loadTopicModel', { version, file: await weightsOf(tx, version) });
  }

  async run(tx: Transaction, { articleIds }: Batch): Promise<void> {
    const articles = await articleTexts(tx, articleIds);
    const labelled = await saveLabels(
      tx,
      await this.thread.call('classify', { version: this.version, articles }),
    );
    for (const { datasetId, version, articleIds: own } of await ownModelsFor(tx, articleIds)) {
      await this.load(tx, version);
      const predictions = await this.thread.call('classify', {
        version,
        articles: articles.filter(({ id }) => own.includes(id)),
      });
      await saveDatasetLabels(tx, datasetId, predictions);
    }
    await this.announcer.announce(
      tx,
      ArticleEvents.articleLabeled,
      new Map(labelled.map(({ id, ...labels }) => [id, labels])),
    );
  }
}
