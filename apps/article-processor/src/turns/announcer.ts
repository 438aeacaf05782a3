import { Injectable } from '@nestjs/common';
import type { ArticleMessage, EventDefinition } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';

@Injectable()
export class Announcer {
  constructor(private readonly outbox: Outbox) {}

  /** Publishes each result to each dataset that has its article, under the run that brought the link there. */
  async announce<T extends ArticleMessage>(
    tx: Transaction,
    event: EventDefinition<T>,
    results: Map<number, Omit<T, keyof ArticleMessage>>,
  ): Promise<void> {
    const audiences = await tx.query<ArticleMessage & { correlationId: string }>(
      `SELECT slug AS dataset, a.id AS "articleId", a.url, a.source, correlation_id AS "correlationId"
       FROM articles a, LATERAL (
         SELECT slug, correlation_id FROM dataset_links JOIN datasets ON datasets.id = dataset_id
         WHERE candidate_link_id = a.candidate_link_id OFFSET 0) member
       WHERE a.id = ANY($1) ORDER BY a.id`,
      [[...results.keys()]],
    );
    const messages = audiences.map(({ correlationId, ...article }) =>
      message(event, { ...article, ...results.get(article.articleId) } as T, { correlationId }),
    );
    await this.outbox.publish(tx, messages);
  }
}
