import type { ListingKind } from '../listing-kind.js';
import { pageBack } from '../page-back.js';

const SITEMAP_PATH = '/arc/outboundfeeds/sitemap/?outputType=xml&size=100';
/** Arc refuses an offset of 10,000. */
const MAX_PAGES = 100;

/** The index that Arc declares covers two days. Its plain sitemap goes on by offset. */
export const arcSitemap: ListingKind = {
  isNeeded: (survey) => !survey.isProved(),
  find: ({ platform, guess }) => (platform === 'Arc' ? [guess(SITEMAP_PATH)] : []),

  async read([address], survey) {
    const { url } = address!;
    const { holding } = await pageBack(survey, {
      name: 'arc-sitemap',
      url,
      maxPages: MAX_PAGES,
      read: (_number, _last, offset) =>
        survey.reader.read({
          format: 'sitemap',
          ...address,
          url: url + (offset ? `&from=${offset}` : ''),
          isPassing: offset > 0,
        }),
    });
    return { addresses: holding ? [url] : [], holding };
  },
};
