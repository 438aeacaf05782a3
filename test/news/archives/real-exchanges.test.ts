// The archives' own answers, as other clients recorded them.
import { CommonCrawl, ExcludedError, Wayback } from '@sluice/news/archives';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../support/cli.js';

const SAMPLES = path.join(ROOT, '../shared/archives/samples');
const sample = (file) => readFileSync(path.join(SAMPLES, file));
const exchanges = (file) =>
  String(sample(file))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const { signal } = new AbortController();

/** Gives the recorded answers in turn. */
function senderOf(answers) {
  const requests = [];
  return {
    requests,
    endpoint: { indexUrl: 'https://web.archive.org', dataUrl: 'https://web.archive.org' },
    async send(_kind, request, isOverloaded) {
      const { status = 200, headers = {}, body } = answers[requests.push(request) - 1];
      const response = { status, headers, body: Buffer.from(body) };
      if (isOverloaded(response)) throw new Error('paused');
      return response;
    },
  };
}

async function replayAll(file) {
  const answers = exchanges(`wayback/${file}.jsonl`);
  const sender = senderOf(answers);
  let replay = { locator: answers[0].url.split('/web/')[1] };
  while (sender.requests.length < answers.length)
    replay = await new Wayback(sender).replay(replay.locator, signal);
  expect(sender.requests.map(({ url }) => url)).toEqual(answers.map(({ url }) => url));
  return replay;
}

describe.runIf(existsSync(SAMPLES))('the Wayback Machine', () => {
  const query = { site: 'cnn.com', from: new Date('2001-04-10'), to: new Date('2001-05-10') };

  it('is paged by its resume keys, and lists only good captures', async () => {
    const answers = exchanges('wayback/cdx-resume-pages.jsonl');
    const sender = senderOf(answers);
    const captures = [];
    for (let cursor = null; cursor !== undefined;) {
      const page = await new Wayback(sender).list(query, cursor, signal);
      captures.push(...page.captures);
      cursor = page.next;
    }
    const keys = (requests) => requests.map(({ url }) => new URL(url).searchParams.get('resumeKey'));
    expect(keys(sender.requests)).toEqual(keys(answers));
    expect(captures[0]).toEqual({
      url: 'http://www.cnn.com:80/',
      capturedAt: new Date('2001-04-10T21:39:30Z'),
      locator: '20010410213930id_/http://www.cnn.com:80/',
    });
    expect(captures.some(({ locator }) => locator.startsWith('20010505090128'))).toBe(false);
  });

  it('is understood when it excludes a site or a page', async () => {
    await expect(
      new Wayback(senderOf(exchanges('wayback/cdx-excluded-403.jsonl'))).list(query, null, signal),
    ).rejects.toThrow(ExcludedError);
    await expect(replayAll('replay-excluded-200')).rejects.toThrow(ExcludedError);
  });

  it.each([
    ['replay-archived-429', { kind: 'unusable', reason: expect.stringContaining('HTTP 429') }],
    ['replay-missing-404', { kind: 'unusable', reason: expect.stringContaining('does not have it') }],
    ['replay-path-redirect', { kind: 'unusable', reason: expect.stringContaining('HTTP 404') }],
    ['replay-nearest-302', { kind: 'redirect', locator: '20150503090125id_/http://www.fws.gov/birds/' }],
    [
      'replay-loop',
      {
        kind: 'redirect',
        locator: '20200925075402id_/https://link.springer.com/article/10.1007/s00382-012-1331-2',
      },
    ],
    [
      'replay-redirects',
      {
        kind: 'page',
        capturedAt: new Date('2018-08-08T10:45:00Z'),
        url: expect.stringContaining('proposed-rule'),
      },
    ],
  ])('is followed through %s', async (file, expected) =>
    expect(await replayAll(file)).toMatchObject(expected),
  );
});

describe.runIf(existsSync(SAMPLES))('Common Crawl', () => {
  const crawlsOf = (from, to) =>
    new CommonCrawl(senderOf([{ body: sample('commoncrawl/collinfo.json') }])).list(
      { site: 'a.example', from: new Date(from), to: new Date(to) },
      null,
      signal,
    );

  it('is asked for the crawls of the period, oldest first, and says which it cannot read', async () => {
    expect((await crawlsOf('2025-07-10', '2025-08-03')).next.crawls).toEqual([
      'CC-MAIN-2025-30',
      'CC-MAIN-2025-33',
    ]);
    expect(await crawlsOf('2009-01-01', '2010-01-01')).toMatchObject({
      next: undefined,
      note: expect.stringContaining('ARC'),
    });
  });

  it('gives a page by its index and a range', async () => {
    const [rows, pages] = exchanges('commoncrawl/index.jsonl');
    const sender = senderOf([pages, rows, { status: 206, body: sample('commoncrawl/range-206.warc.gz') }]);
    const archive = new CommonCrawl(sender);
    const query = { site: 'commoncrawl.org', from: new Date('2025-08-01'), to: new Date('2025-09-01') };
    const { next } = await archive.list(query, { crawls: ['CC-MAIN-2025-33'], page: 0 }, signal);
    const page = await archive.list(query, next, signal);
    expect([page.captures.length, page.next]).toEqual([4, undefined]);
    const replay = await archive.replay(page.captures[0].locator, signal);
    expect(sender.requests[2].headers.range).toBe('bytes=667474763-667481825');
    expect(replay).toMatchObject({
      url: 'https://www.commoncrawl.org/',
      capturedAt: new Date('2025-08-04T10:33:29Z'),
    });
    expect(String(replay.body)).toContain('Common Crawl');
  });
});
