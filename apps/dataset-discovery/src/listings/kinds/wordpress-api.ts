import { BEGINNING } from '@sluice/news/health';
import { wordpressPostsUrl } from '@sluice/news/listings';
import type { ListingKind } from '../listing-kind.js';
import { pageBack } from '../page-back.js';

const MAX_PAGES = 2000;

export const wordpressApi: ListingKind = {
  isAuthority: true,

  // The API of a section's host lists all the other sections too, which only a backfill can afford.
  find: ({ home }, { selection: { scope, window } }) =>
    home?.apiUrl && (scope.has(home.apiUrl) || window.isBackfill) ? [{ url: home.apiUrl }] : [],

  async read([address], survey) {
    const { reader, selection, texts } = survey;
    const { readBackTo: since, until } = selection.window;
    const { url } = address!;
    const { holding } = await pageBack(survey, {
      name: 'wordpress-api',
      url,
      maxPages: MAX_PAGES,
      async read(number, last) {
        if (last && (last.pageCount ? number > last.pageCount : last.links.length === 0)) return 'end';
        const pageUrl = wordpressPostsUrl(url, { since, until, withTexts: texts.wants('api') }, number);
        const page = await reader.read({
          format: 'posts',
          url: pageUrl,
          isPassing: true,
          ...(!last && { isGuess: true, rootUrl: url }),
        });
        return last && reader.outcomeOf(pageUrl) === 'absent' ? 'end' : page;
      },
    });
    if (!holding || !selection.scope.has(url)) return { addresses: [] };
    return {
      addresses: [url],
      holding: { ...holding, since: Math.max(holding.since!, +(since ?? BEGINNING)) },
    };
  },
};
