import type { ListingKind } from '../listing-kind.js';
import { SitemapWalk } from '../sitemap-walk.js';

export const sitemap: ListingKind = {
  find({ home, homeUrl, declaredSitemaps, guess }) {
    const named = [...(home?.format === 'sitemap' ? [homeUrl] : []), ...declaredSitemaps];
    return [...named.map((url) => ({ url })), guess('/sitemap.xml')];
  },
  read: (addresses, survey) => new SitemapWalk('sitemap', survey).readAll(addresses),
};
