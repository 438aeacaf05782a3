import { Injectable } from '@nestjs/common';
import type { ArticleMessage, EventDefinition } from '@sluice/contracts';
import { audiencesOf } from '@sluice/news/articles';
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
    const audiences = await audiencesOf(tx, [...results.keys()]);
    const messages = audiences.map(({ correlationId, ...article }) =>
      message(event, { ...article, ...results.get(article.articleId) } as T, { correlationId }),
    );
    await this.outbox.publish(tx, messages);
  }
}
