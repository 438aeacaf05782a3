import { Injectable } from '@nestjs/common';
import { ArticleEvents, type ArticleLabeled, type ArticleMessage } from '@sluice/contracts';
import type { ArticleText } from '@sluice/news/analysis';
import type { Transaction } from '@sluice/platform/database';
import { AnalysisThread } from '../analysis/analysis-thread.js';
import { Announcer } from '../turns/announcer.js';
import type { Batch, Step } from '../turns/step.js';
import { activeVersion } from './topic-versions.js';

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
    const articles = await tx.query<ArticleText & { id: number }>(
      `SELECT id, coalesce(title, '') AS title, text FROM articles WHERE id = ANY($1)`,
      [articleIds],
    );
    const predictions = await this.thread.call('classify', articles);
    const labelled = await tx.query<Omit<ArticleLabeled, keyof ArticleMessage> & { id: number }>(
      `UPDATE articles a SET primary_label = coalesce(corrected_label, p."primaryLabel"), model_label = p."primaryLabel",
         label_confidence = p.confidence, alternate_label = p."alternateLabel",
         alternate_confidence = p."alternateConfidence", label_model_version = p."modelVersion", labeled_at = now()
       FROM json_to_recordset($1) p (id bigint, "primaryLabel" text, confidence float8, "alternateLabel" text,
                                     "alternateConfidence" float8, "modelVersion" text)
       WHERE a.id = p.id AND a.id = ANY($2)
       RETURNING a.id, primary_label AS "primaryLabel", model_label AS "modelLabel", p."alternateLabel",
                 p.confidence, p."modelVersion"`,
      [JSON.stringify(articles.map(({ id }, i) => ({ id, ...predictions[i] }))), articleIds],
    );
    await this.announcer.announce(
      tx,
      ArticleEvents.articleLabeled,
      new Map(labelled.map(({ id, ...labels }) => [id, labels])),
    );
  }
}
