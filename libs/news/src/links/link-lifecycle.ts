import type { LinkStatus } from '@sluice/contracts';
import { Lifecycle } from '@sluice/platform/work';

const ANSWERS = ['article', 'extracted', 'not_article', 'paywalled', '404', '403'] as const;

/** A link that gave no article may be fetched or read again, and verified again when its outlet's recipe changes. */
export const LINK_LIFECYCLE = new Lifecycle<LinkStatus>('link', {
  discovered: ['article', 'not_article'],
  article: ['discovered', ...ANSWERS],
  not_article: ['discovered', ...ANSWERS],
  paywalled: ANSWERS,
  '404': ANSWERS,
  '403': ANSWERS,
  // Only when its page proves to be a notice that the site gave for every link.
  extracted: ['discovered'],
});
