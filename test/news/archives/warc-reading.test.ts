import { checkMember, findingIn, readWarc } from '@sluice/news/archives';
import fc from 'fast-check';
import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../support/cli.js';
import { chunked, gzipEach, http, record, story, zstdFrame } from './warc-fixtures.js';

const SAMPLES = path.join(ROOT, '../shared/archives/samples');
const URL = 'http://paper.example/news/council-weighs-parks';
const PAGE = Buffer.from(story('parks'));

async function read(source, { limit = 2 ** 20, start = 0 } = {}) {
  const found = { offsets: [], findings: [], damage: undefined };
  try {
    for await (const next of readWarc(Array.isArray(source) ? Readable.from(source) : source, limit, start)) {
      found.offsets.push(next.offset);
      found.findings.push(await findingIn(next, () => true));
    }
  } catch (error) {
    found.damage = error.offset ?? error;
  }
  return found;
}

it.each([
  ['plain', record('response', URL, http(PAGE))],
  [
    '1.1, with fractions of a second',
    record('response', URL, http(PAGE), { 'WARC-Date': '2021-06-01T12:00:00.000123Z' }, '1.1'),
  ],
  ['at a bracketed address', record('response', `<${URL}>`, http(PAGE))],
  ['chunked', record('response', URL, http(chunked(PAGE), { 'Transfer-Encoding': 'chunked' }))],
  [
    'gzipped and chunked',
    record(
      'response',
      URL,
      http(chunked(gzipSync(PAGE)), { 'transfer-encoding': 'Chunked', 'content-encoding': 'gzip' }),
    ),
  ],
  ['in Brotli', record('response', URL, http(brotliCompressSync(PAGE), { 'Content-Encoding': 'br' }))],
  [
    'gzipped twice, with a line for each time',
    record(
      'response',
      URL,
      http(gzipSync(gzipSync(PAGE)), { 'Content-Encoding': 'gzip', 'content-encoding': 'gzip' }),
    ),
  ],
  [
    'gzipped once, with the line repeated',
    record('response', URL, http(gzipSync(PAGE), { 'Content-Encoding': 'gzip', 'content-encoding': 'gzip' })),
  ],
  ['in zstd', record('response', URL, http(zstdFrame(PAGE), { 'Content-Encoding': 'zstd' }))],
  [
    'unpacked under its old headers',
    record('response', URL, http(PAGE, { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' })),
  ],
  [
    "under Common Crawl's renamed headers",
    record('response', URL, http(PAGE, { 'X-Crawler-Content-Encoding': 'gzip' })),
  ],
  ['with no HTTP headers', record('response', URL, PAGE)],
  ['as a resource', record('resource', URL, PAGE, { 'Content-Type': 'text/html' })],
])('reads a page that is %s', async (_, bytes) => {
  const { findings } = await read([bytes]);
  expect(findings).toMatchObject([{ kind: 'page', url: URL, capturedAt: new Date('2021-06-01T12:00:00Z') }]);
  expect(String(findings[0].body)).toBe(String(PAGE));
});

it.each([
  ['redirects', record('response', URL, http('', { Location: '/elsewhere' }, '301 Moved'))],
  ['errors', record('response', URL, http(PAGE, {}, '404 Not Found'))],
  ['notPages', record('response', URL, http('GIF89a', { 'Content-Type': 'image/gif' }))],
  ['truncated', record('response', URL, http(PAGE), { 'WARC-Truncated': 'length' })],
  [
    'truncated',
    record('response', URL, http(gzipSync(PAGE).subarray(0, 90), { 'Content-Encoding': 'gzip' })),
  ],
  ['truncated', record('response', URL, http(PAGE, { 'Content-Length': PAGE.length + 500 }))],
  ['overLimit', record('response', URL, http('x'.repeat(2 ** 20)))],
  [
    'overLimit',
    record('response', URL, http(gzipSync(Buffer.alloc(2 ** 27)), { 'Content-Encoding': 'gzip' })),
  ],
])('counts a record among %s, and reads on', async (skip, bytes) => {
  const { findings } = await read([bytes, record('response', URL, http(PAGE))]);
  expect(findings).toMatchObject([{ skip }, { kind: 'page' }]);
});

describe.each(['plain', 'gzipped'])('a %s file', (form) => {
  const plain = ['a', 'b', 'c', 'd'].map((name) => record('response', `${URL}-${name}`, http(story(name))));
  const records = form === 'plain' ? plain : gzipEach(plain);
  const starts = records.map((_, index) => Buffer.concat(records.slice(0, index)).length);
  const file = Buffer.concat(records);

  it("gives each record's offset wherever its chunks end, and can be read from there", async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: file.length - 1 }),
      fc.constantFrom(0, 1, 2),
      async (cut, first) => {
        const rest = file.subarray(starts[first]);
        const found = await read([rest.subarray(0, cut), rest.subarray(cut)], { start: starts[first] });
        expect(found).toMatchObject({ offsets: starts.slice(first), damage: undefined });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('that is cut off keeps the records before the cut, and names the offset of the next', async () => {
    // The last bytes of a record are only its padding and checksum.
    const cuts = fc
      .nat(3)
      .chain((whole) =>
        fc.tuple(fc.constant(whole), fc.integer({ min: 2, max: records[whole].length - 20 })),
      );
    const property = fc.asyncProperty(cuts, async ([whole, into]) => {
      const found = await read([file.subarray(0, starts[whole] + into)]);
      expect(found).toMatchObject({ offsets: starts.slice(0, whole), damage: starts[whole] });
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('ends with an offset, whichever byte is spoilt', async () => {
    const property = fc.asyncProperty(fc.nat(file.length - 1), fc.nat(255), async (at, byte) => {
      const { damage = 0 } = await read([Buffer.from(file).fill(byte, at, at + 1)]);
      expect(damage).toBeTypeOf('number');
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it('gives no record of a gzipped file other than it was written, whichever bit is flipped', async () => {
  const names = ['a', 'b', 'c'];
  const file = Buffer.concat(gzipEach(names.map((name) => record('response', URL, http(story(name))))));
  const property = fc.asyncProperty(fc.nat(file.length - 1), fc.nat(7), async (at, bit) => {
    const { findings, damage } = await read([Buffer.from(file).fill(file[at] ^ (1 << bit), at, at + 1)]);
    const sound = damage === undefined ? names : names.slice(0, findings.length);
    expect(findings.map(({ body }) => String(body))).toEqual(sound.map(story));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it('checks a file that is gzipped as a whole before its first record is used', async () => {
  const file = gzipSync(Buffer.concat(['a', 'b'].map((name) => record('response', URL, http(story(name))))));
  const { value: first } = await readWarc(Readable.from([file]), 2 ** 20).next();
  expect(first.isUnchecked).toBe(true);
  await checkMember(Readable.from([file]), 0);
  file[file.length - 6] ^= 1;
  await expect(checkMember(Readable.from([file]), 0)).rejects.toThrow('damaged');
});

it('reads a target address as UTF-8', async () => {
  const { findings } = await read([record('response', `${URL}-año-東京`, http(PAGE))]);
  expect(findings[0].url).toBe(encodeURI(`${URL}-año-東京`));
});

it('refuses a file with no line end before it has read it all', async () => {
  let chunks = 0;
  const endless = Readable.from(
    (function* () {
      while (++chunks) yield Buffer.alloc(2 ** 16, 'x');
    })(),
  );
  expect((await read(endless)).damage).toBe(0);
  expect(chunks).toBeLessThan(100);
});

it.runIf(existsSync(SAMPLES)).each([
  ['warc/archivewebpage-1.1.warc', 'https://example.com/', 'Example Domain'],
  ['warc/browser-crawl.warc.gz', 'https://example.com/', 'Example Domain'],
  ['warc/commoncrawl.warc.gz', 'https://an.wikipedia.org/wiki/Escopete', 'Escopete'],
  ['warc/heritrix-original.warc.gz', 'http://bl.uk/subjects/news-media/', 'News media'],
  ['warc/warcprox-chunked.warc', 'http://www.iana.org/', 'Internet Assigned Numbers Authority'],
  ['warc/webrecorder-revisit.warc.gz', 'http://example.com/', 'Example Domain'],
  ['warc/wget-brackets.warc.gz', 'http://example.com/', 'Example Domain'],
  ['warc/heritrix-revisit.warc.gz', 'http://bl.uk/subjects/news-media/'],
  ['warc/heritrix-not-modified.warc.gz', 'http://www.bl.uk/'],
])('reads the real file %s', async (file, url, title?) => {
  const { findings, damage } = await read(createReadStream(path.join(SAMPLES, file)));
  const first = findings.find((finding) => finding?.kind === (title ? 'page' : 'revisit'));
  expect([damage, first.url]).toEqual([undefined, url]);
  if (title)
    expect(String(first.body)).toMatch(new RegExp(`<title>\\s*${title}.*</html>\\s*(<!--.*)?$`, 's'));
});
