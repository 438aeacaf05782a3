import { gzipSync } from 'node:zlib';
import type { Reply } from '../faults/send-reply.js';
import { escapeMarkup } from './html-pages.js';
import type { Outlet, OutletPage } from './outlet.js';

const SITEMAP_NAMESPACES =
  'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"';

export const tag = (name: string, text: string) => `<${name}>${escapeMarkup(text)}</${name}>`;
const monthOf = (page: OutletPage) => page.publishedAt.toISOString().slice(0, 7);

export function xml(body: string, charset = 'utf-8'): Reply {
  return {
    status: 200,
    contentType: 'application/xml',
    body: `<?xml version="1.0" encoding="${charset}"?>\n${body}`,
  };
}

export function robotsText(outlet: Outlet, origin: string, crawlDelaySeconds?: number): string {
  const { feed, sitemap } = outlet.style;
  return [
    'User-agent: *',
    'Disallow: /private/',
    feed?.isDisallowed && 'Disallow: /search/',
    crawlDelaySeconds && `Crawl-delay: ${crawlDelaySeconds}`,
    sitemap?.inRobots && `Sitemap: ${origin}${sitemap.path}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function isDisallowed(outlet: Outlet, path: string): boolean {
  return path.startsWith('/private/') || (!!outlet.style.feed?.isDisallowed && path.startsWith('/search/'));
}

export function urlSet(pages: OutletPage[], origin: string, asNews = false): Reply {
  const entries = pages.map(({ path, title, publishedAt }) => {
    const date = publishedAt.toISOString();
    const details = asNews
      ? `<news:news>${tag('news:publication_date', date)}${tag('news:title', title)}</news:news>`
      : tag('lastmod', date);
    return `<url>${tag('loc', origin + path)}${details}</url>`;
  });
  return xml(`<urlset ${SITEMAP_NAMESPACES}>${entries.join('\n')}</urlset>`);
}

function monthlyIndex(pages: OutletPage[], origin: string): Reply {
  const newestOfMonth = new Map(pages.toReversed().map((page) => [monthOf(page), page.publishedAt]));
  const entries = [...newestOfMonth].map(
    ([month, newest]) =>
      `<sitemap>${tag('loc', `${origin}/sitemap-${month}.xml`)}${tag('lastmod', newest.toISOString())}</sitemap>`,
  );
  return xml(`<sitemapindex ${SITEMAP_NAMESPACES}>${entries.join('\n')}</sitemapindex>`);
}

export function sitemapReply(
  { style: { sitemap }, pages }: Outlet,
  origin: string,
  path: string,
): Reply | undefined {
  const month = sitemap?.form === 'monthly-index' && /^\/sitemap-(\d{4}-\d\d)\.xml$/.exec(path)?.[1];
  if (month)
    return urlSet(
      pages.filter((page) => monthOf(page) === month),
      origin,
    );
  if (path !== sitemap?.path) return undefined;
  switch (sitemap.form) {
    case 'monthly-index':
      return monthlyIndex(pages, origin);
    case 'news':
      return urlSet(pages, origin, true);
    case 'gzip':
      return { ...xml(''), body: gzipSync(urlSet(pages, origin).body) };
    case 'text':
      return {
        status: 200,
        contentType: 'text/plain',
        body: pages.map((page) => origin + page.path).join('\n'),
      };
  }
}

export function feedReply({ style, pages, name }: Outlet, origin: string, path: string): Reply | undefined {
  if (path !== style.feed?.path) return undefined;
  const items = (render: (page: OutletPage) => string) => tag('title', name) + pages.map(render).join('\n');
  switch (style.feed.form) {
    case 'rss': {
      const item = ({ path, title, publishedAt }: OutletPage) =>
        `<item>${tag('title', title)}${tag('link', `${origin}${path}?utm_source=rss`)}${tag('pubDate', publishedAt.toUTCString())}</item>`;
      return xml(`<rss version="2.0"><channel>${items(item)}</channel></rss>`);
    }
    case 'atom': {
      const entry = ({ path, title, publishedAt }: OutletPage) =>
        `<entry>${tag('title', title)}<link href="${escapeMarkup(path)}"/>${tag('published', publishedAt.toISOString())}</entry>`;
      return xml(`<feed xmlns="http://www.w3.org/2005/Atom">${items(entry)}</feed>`);
    }
    case 'rdf': {
      const item = ({ path, title, publishedAt }: OutletPage) =>
        `<item>${tag('title', title)}${tag('link', origin + path)}${tag('dc:date', publishedAt.toISOString())}</item>`;
      const namespaces =
        'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/"';
      return xml(`<rdf:RDF ${namespaces}>${items(item)}</rdf:RDF>`, style.charset);
    }
    case 'json': {
      const entries = pages.map(({ id, path, title, publishedAt }) => ({
        id: String(id),
        url: origin + path,
        title,
        date_published: publishedAt,
      }));
      const feed = { version: 'https://jsonfeed.org/version/1.1', title: name, items: entries };
      return { status: 200, contentType: 'application/feed+json', body: JSON.stringify(feed) };
    }
  }
}
