import { parseRobots } from '@sluice/news/listings';
import { HttpError } from '@sluice/platform/http';
import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { LinkSelection } from '../../apps/dataset-discovery/src/outlets/link-selection.js';
import { reachHome } from '../../apps/dataset-discovery/src/outlets/reach-home.js';
import { OutletSurvey } from '../../apps/dataset-discovery/src/outlets/outlet-survey.js';
import { judgeResponse } from '../../apps/dataset-extraction/src/fetching/outcome.js';
import { SEEDED, soupOf } from '../bad-input/arbitraries.js';

const SITE = 'https://gazette.example';

const RULES = { host: 'gazette.example', otherHosts: [], listingText: {} };

describe('a redirect', () => {
  const url = `${SITE}/news/bridge-closes`;
  const judge = (response, redirects = 0) =>
    judgeResponse(
      { url, redirects, cookies: null, rules: RULES },
      { url, body: Buffer.alloc(0), ...response },
    );
  const to = (location) => ({ status: 302, headers: { location } });

  it.each(['/paywall?next=1', '/subscribe/digital-offer-2026'])('to %s is a paywall', (location) => {
    expect(judge(to(location))).toMatchObject({ kind: 'settled', status: 'paywalled' });
  });

  it('is followed ten times, also to a story under such a folder', () => {
    const story = to('/register/2024/05/01/bridge-closes');
    expect([judge(story, 9).kind, judge(story, 10).reason]).toEqual(['redirect', 'more than 10 redirects']);
  });

  it('may be a page that only refreshes', () => {
    const body = Buffer.from('<html><meta content="0; URL=/news/moved?a=1&amp;b=2" http-equiv="Refresh">');
    const outcome = judge({ status: 200, headers: { 'content-type': 'text/html' }, body });
    expect(outcome).toEqual({ kind: 'redirect', url: `${SITE}/news/moved?a=1&b=2` });
  });
});

it.each(['utf-8', 'windows-1252'])('takes no body that is not text for an article, read as %s', (charset) => {
  const url = `${SITE}/news/bridge-closes`;
  const noise = gzipSync(Array.from({ length: 2000 }, (_, n) => n * 7919).join());
  for (const body of [noise, Buffer.concat([Buffer.from('<html><h1>Bridge closes</h1><p>'), noise])]) {
    const link = { url, redirects: 0, rules: RULES };
    const headers = { 'content-type': `text/html; charset=${charset}` };
    expect(judgeResponse(link, { url, status: 200, headers, body })).toMatchObject({ cause: 'not_html' });
  }
});

it('tries http only for a new source whose host has no https', async () => {
  const reach = (kind, wasRead = false) => {
    const robotsFor = async (url) => {
      if (url.startsWith('https:')) throw new HttpError(kind, kind);
    };
    return reachHome({ robotsFor }, { homeUrl: `${SITE}/`, wasRead });
  };
  expect(await reach('refused')).toBe('http://gazette.example/');
  await expect(reach('refused', true)).rejects.toThrow('refused');
  await expect(reach('network')).rejects.toThrow('network');
});

describe('a survey stops at its limit of', () => {
  /** How many listings of a kind are read on a site whose every sitemap has so many children. */
  async function countRead(kind, children, isBackfill = false) {
    const read = [];
    const under = (url, count) =>
      Array.from({ length: count }, (_, at) => ({ url: `${url}/${at}`, publishedAt: null }));
    const reader = {
      robotsFor: async () => ({ sitemaps: [`${SITE}/map`] }),
      outcomeOf: () => 'read',
      note() {},
      async read(ref) {
        if (!ref.isGuess) read.push(ref.format);
        const feeds = under(`${SITE}/feed`, 6).map(({ url }) => url);
        const sitemaps = under(ref.url, ref.format === 'sitemap' ? children : 0);
        return { finalUrl: ref.url, format: ref.format, links: [], feeds, sitemaps };
      },
    };
    const selection = new LinkSelection('gazette.example', { maxArticles: 1, isBackfill, dayStartMs: 0 });
    await new OutletSurvey(reader, selection, {}, {}).explore(SITE);
    return read.filter((each) => each === kind).length;
  }

  it.each([
    ['sitemaps deep', 4, ['sitemap', 1]],
    ['sitemaps', 50, ['sitemap', 50]],
    ['sitemaps in a backfill', 1000, ['sitemap', 12, true]],
    ['feeds', 5, ['feed', 0]],
  ])('%s: %i', async (_what, limit, site) => expect(await countRead(...site)).toBe(limit));
});

it('reads 512 KB of robots.txt, and any text there as rules with a delay of a day at most', () => {
  const rules = (text) => parseRobots(text, SITE, 'sluice');
  const text = `${'User-agent: *\nDisallow: /a\nCrawl-delay: 86401\n#'.padEnd(512 * 1024, '#')}\nDisallow: /b`;
  const { allows, crawlDelayMs } = rules(text);
  expect([allows(`${SITE}/a`), allows(`${SITE}/b`), crawlDelayMs]).toEqual([false, true, 86_400_000]);

  const pieces = [
    'User-agent: *\n',
    '\nCrawl-delay: ',
    '\nDisallow: ',
    '\nSitemap: ',
    '/',
    '*',
    '$',
    '%',
    '-1',
    '1e99',
  ];
  const property = fc.property(soupOf(pieces), (soup) => {
    const { allows, crawlDelayMs, sitemaps } = rules(soup);
    expect(allows(`${SITE}/a%`)).toBeTypeOf('boolean');
    expect(crawlDelayMs >= 0 && crawlDelayMs <= 86_400_000).toBe(true);
    for (const url of sitemaps) expect(url).toMatch(/^https?:/);
  });
  fc.assert(property, SEEDED);
});

it.each([
  ['Disallow: /%7Ejoe/', '/~joe/a'],
  ['Disallow: /~joe/', '/%7ejoe/a'],
  ['Disallow: /café', '/caf%c3%a9'],
  ['Disallow: /*?f[0]=', '/news?f[0]=1'],
  ['Disallow: /*?f[0]=', '/news?f%5B0%5D=1'],
  ['Disallow: /a|b', '/a|b'],
  ["Disallow: /*?who=o'neil", "/a?who=o'neil"],
  ['Sitemap: /map.xml\nUser-agent: other\nDisallow: /a', '/a'],
])('robots.txt with %j forbids %s', (rules, path) => {
  const { allows } = parseRobots(`User-agent: *\n${rules}`, SITE, 'sluice');
  expect([allows(SITE + path), allows(`${SITE}/open`)]).toEqual([false, true]);
});

it.each([
  ['10s', 10_000],
  ['2 min', 120_000],
  ['0,5', 500],
  ['soon', 0],
])('reads Crawl-delay: %s', (value, ms) => {
  expect(parseRobots(`User-agent: *\nCrawl-delay: ${value}`, SITE, 'sluice').crawlDelayMs).toBe(ms);
});
