import {
  classifyUrl,
  dateInUrl,
  isWorthFetching,
  normalizeUrl,
  parseTypedUrl,
  siteHost,
  urlKey,
} from '@sluice/news/urls';
import {
  ListingError,
  listingText,
  parseFeed,
  parseHomePage,
  parseRobots,
  parseSitemap,
} from '@sluice/news/listings';
import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';

const SITE = 'https://daily.example';

describe('URLs', () => {
  it('drops tracking and keeps what identifies the page', () => {
    expect(normalizeUrl('HTTPS://Daily.Example:443/a/../b?utm_source=x&p=12&fbclid=9#top')).toBe(
      `${SITE}/b?p=12`,
    );
    expect(
      ['mailto:a@b.example', 'file:///x', `${SITE}/${'a'.repeat(2000)}`].map((url) => normalizeUrl(url)),
    ).toEqual([undefined, undefined, undefined]);
  });

  it('gives the spellings of one page one key, and other pages another', () => {
    const keys = [
      'http://www.daily.example/a%7Eb/?y=2&x=1',
      `${SITE}/a~b?x=1&y=2`,
      `${SITE}/a~b?x=2&y=2`,
    ].map(urlKey);
    expect(keys[0]).toBe(keys[1]);
    expect(keys[2]).not.toBe(keys[1]);
    expect(siteHost('http://www.daily.example:8080/')).toBe('daily.example:8080');
  });

  it('reads addresses as people type them', () => {
    expect(
      [' Daily.Example ', '127.0.0.1:81/a', 'St. Louis', 'n/a', '3.5', 'ed@daily.example'].map(parseTypedUrl),
    ).toEqual([`${SITE}/`, 'http://127.0.0.1:81/a', undefined, undefined, undefined, undefined]);
  });

  it('normalises any URL to a fixed point that can be classified', () => {
    fc.assert(
      fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (url) => {
        const once = normalizeUrl(url);
        fc.pre(once !== undefined);
        expect(normalizeUrl(once)).toBe(once);
        expect(classifyUrl(once).reason).not.toBe('');
      }),
      { seed: 1 },
    );
  });

  it('finds the day or month in a path', () => {
    expect(dateInUrl(`${SITE}/news/2023/feb/19/x/`).start).toEqual(new Date('2023-02-19'));
    expect(dateInUrl(`${SITE}/sitemap-2023-12.xml`).end).toEqual(new Date('2024-01-01'));
    expect(dateInUrl(`${SITE}/tigers-win-2023-title`)).toBeUndefined();
  });

  it.each([
    '/2024/05/01/fair/',
    '/story/2977919.html',
    '/?p=123',
    '/articles/3696/view',
    '/news/council-votes-to-raise-water-rates',
    '/stories/fair-opens,44227',
  ])('takes %s for an article', (path) => expect(classifyUrl(SITE + path).isArticle).toBe(true));

  it.each([
    '/',
    '/tag/schools/',
    '/author/jane-doe',
    '/about-us',
    '/privacy-policy',
    '/news/local/',
    '/page/2/',
    '/2024/05/',
    '/a.pdf',
  ])('spends no request on %s', (path) => expect(isWorthFetching(classifyUrl(SITE + path))).toBe(false));

  it.each(['/burn-pits/', '/news/flood', '/jobs/plant-closes-in-may', '/about-300-attend'])(
    'lets the page decide for %s',
    (path) => expect(isWorthFetching(classifyUrl(SITE + path))).toBe(true),
  );
});

it.each([
  ['/news/123-fair-opens', true],
  ['/single-post/fair-opens', true],
  ['/taxonomy/term/12345', false],
  ['/do-not-sell-my-personal-information', false],
  ['/opinion/letters-to-the-editor', false],
  ['/news/image_3f2a9c1e-5b7d-11ee-9a2b-0b1c2d3e4f5a.html', false],
])('guesses at %s, and still lets the page decide', (path, isArticle) => {
  expect(classifyUrl(SITE + path)).toMatchObject({ isArticle, isCertain: false });
});

describe('feeds', () => {
  const link = { url: `${SITE}/a?x=1&y=2`, title: 'Q&A: café', publishedAt: new Date('2024-05-01T12:00Z') };
  it.each(
    Object.entries({
      rss: '<rss><channel><item><title><![CDATA[Q&amp;A: <b>caf&eacute;</b>]]></title><link> /a?x=1&y=2 </link><pubDate>Wed, 01 May 2024 07:00:00 CDT</pubDate></item></channel></rss>',
      guid: `<rss><channel><item><media:title>Photo</media:title><title>Q&amp;A: café</title><guid>${SITE}/a?x=1&amp;y=2</guid><dc:date>2024-05-01T12:00Z</dc:date></item></channel></rss>`,
      atom: '<a:feed><a:entry><a:title type="xhtml"><div>Q&amp;A: <i>café</i></div></a:title><a:link rel="replies" href="/c"/><a:link href="/a?x=1&amp;y=2"/><a:updated>2025-01-01</a:updated><a:published>2024-05-01T12:00:00Z</a:published></a:entry></a:feed>',
      json: '{"items":[null,{"url":"/a?x=1&y=2","title":"Q&A: café","date_published":"2024-05-01T12:00:00Z"}]}',
    }),
  )('reads %s', (_form, text) => {
    expect(parseFeed(listingText(Buffer.from(`\uFEFF\n\n${text}`)), `${SITE}/feed`)).toEqual([link]);
  });

  it.each([
    '<link>www.a.example/story</link>',
    '<link/>https://www.a.example/story<title>Story</title>',
    '<link rel="http://www.iana.org/assignments/relation/alternate" href="https://www.a.example/story"/>',
    '<link rel="" href="">https://www.a.example/story</link>',
  ])('finds the address in %s', (item) => {
    expect(parseFeed(`<rss><item>${item}</item></rss>`, SITE)[0].url).toBe('https://www.a.example/story');
  });

  it('keeps the whole items of a feed that is cut short', () => {
    const cut = `<rss><channel><link>${SITE}</link><item><link>/one</link></item><item><link>/tw`;
    expect(parseFeed(cut).map(({ url }) => url)).toEqual([`${SITE}/one`]);
  });

  it('says so when the input is no feed', () => {
    expect(() => parseFeed('<html><body>Hello</body></html>')).toThrow(/not an RSS/);
  });
});

describe('sitemaps', () => {
  it("takes a page's address and not its image's, from gzip too", () => {
    const xml = `<urlset><url><image:image><image:loc>${SITE}/i.jpg</image:loc></image:image><loc>${SITE}/a</loc><lastmod>2024-05-01</lastmod></url></urlset>`;
    expect(parseSitemap(listingText(gzipSync(xml))).links).toEqual([
      { url: `${SITE}/a`, title: null, publishedAt: new Date('2024-05-01') },
    ]);
  });

  it('refuses input just past its limits, and expands no entities', () => {
    expect(parseSitemap(`<urlset>${'<a>'.repeat(255)}`).links).toEqual([]);
    expect(() => parseSitemap(`<urlset>${'<a>'.repeat(256)}`)).toThrow(/limit of 256/);
    expect(() => parseHomePage('<div>'.repeat(2001), SITE)).toThrow(/limit of 2000/);
    expect(() => listingText(gzipSync(Buffer.alloc(50 * 2 ** 20 + 1)))).toThrow(/more than the limit/);
    const declared = `<!DOCTYPE x [<!ENTITY e "boom">]><urlset><url><loc>${SITE}/&e;</loc></url></urlset>`;
    expect(parseSitemap(declared).links[0].url).toBe(`${SITE}/&e;`);
  });
});

it('gives only web links or a named refusal, whatever the markup', () => {
  const pieces = [
    '<rss>',
    '<urlset>',
    '<item>',
    '</item>',
    '<url>',
    '</url>',
    '<loc>',
    '<link>',
    '</link>',
    '<a href="',
    '">',
    '<![CDATA[',
    '{"items":',
    'javascript:x',
    `${SITE}/a`,
    '&#0;',
  ];
  const markup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 40, size: 'max' });
  const parsers = [
    parseFeed,
    (text, url) => parseSitemap(text, url).links,
    (text, url) => parseHomePage(text, url).links,
  ];
  fc.assert(
    fc.property(markup, fc.constantFrom(...parsers), (parts, parse) => {
      let links = [];
      try {
        links = parse(parts.join(''), SITE);
      } catch (error) {
        expect(error).toBeInstanceOf(ListingError);
      }
      expect(links.filter(({ url }) => !/^https?:\/\//.test(url))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("finds a home page's feeds and links", () => {
  const html = `<base href="/en/"><link rel=alternate type=application/rss+xml href=/feed/><link rel=alternate type=application/rss+xml href=/comments/feed/>
    <a href="one"><img></a><a href="one#c">Fair <b>opens</b></a><a href="javascript:x()">x</a>`;
  expect(parseHomePage(html, SITE)).toMatchObject({
    feeds: [`${SITE}/feed/`],
    links: [{ url: `${SITE}/en/one`, title: 'Fair opens', publishedAt: null }],
  });
});

it('follows the group of robots.txt that names Sluice', () => {
  const text =
    'User-agent: *\nDisallow: /\n\nUser-agent: Sluice\nDisallow: /*.php$\nCrawl-delay: 1.5\nSitemap: /map.xml';
  const robots = parseRobots(text, SITE, 'sluice');
  expect([robots.allows(`${SITE}/a`), robots.allows(`${SITE}/a.php`)]).toEqual([true, false]);
  expect(robots).toMatchObject({ crawlDelayMs: 1500, sitemaps: [`${SITE}/map.xml`] });
});
