import type { LinkStatus } from '@sluice/contracts';
import { Lifecycle } from '@sluice/platform/work';

const ANSWERS = ['article', 'extracted', 'not_article', 'paywalled', '404', '403'] as const;

/** No status is final, since a better copy may arrive, and a copy may prove to be no story. */
export const LINK_LIFECYCLE = new Lifecycle<LinkStatus>('link', {
  discovered: ['article', 'not_article', 'extracted'],
  article: ['discovered', ...ANSWERS],
  not_article: ['discovered', ...ANSWERS],
  paywalled: ['discovered', ...ANSWERS],
  '404': ['discovered', ...ANSWERS],
  '403': ['discovered', ...ANSWERS],
  extracted: ['discovered', 'article', 'not_article', 'paywalled', '404', '403'],
});
