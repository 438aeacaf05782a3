import { defineEvent, type QueueDefinition } from '../messages/definitions.js';
import { BY_DATASET, NewsEvents } from '../news/events.js';
import type { DtoClass } from '../validation/json-schema.js';
import { ArticleAnalyzed, ArticleCleaned, ArticleLabeled, type ArticleMessage } from './messages.js';

const articleEvent = <T extends ArticleMessage>(name: string, payload: DtoClass<T>, description: string) =>
  defineEvent<T>({ name, payload, description, ...BY_DATASET, subjectOf: ({ url }) => url });

/** Each is announced once for each dataset that has the article, and again whenever its step runs again. */
export const ArticleEvents = {
  articleCleaned: articleEvent(
    'article.cleaned',
    ArticleCleaned,
    "An article is free of its site's boilerplate.",
  ),
  articleLabeled: articleEvent(
    'article.labeled',
    ArticleLabeled,
    'The model has given an article its topics.',
  ),
  articleAnalyzed: articleEvent(
    'article.analyzed',
    ArticleAnalyzed,
    "An article's entities are stored, if it has any.",
  ),
};

export const ArticleQueues = {
  articlesToProcess: {
    name: 'sluice.article-processor.articles',
    events: [NewsEvents.articleExtracted],
    batchSize: 500,
    expiresAfterSeconds: 3600,
  },
} satisfies Record<string, QueueDefinition>;
