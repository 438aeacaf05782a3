import { Lifecycle } from '@sluice/platform/work';

/** Reprocessing cleans an article again, and a better copy starts it afresh. Labels and entities follow in any order, so they are times and no states. */
export const ARTICLE_LIFECYCLE = new Lifecycle('article', {
  extracted: ['cleaned'],
  cleaned: ['cleaned', 'extracted'],
});

export type ArticleStatus = (typeof ARTICLE_LIFECYCLE.states)[number];
