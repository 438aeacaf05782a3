import { execFile } from 'node:child_process';
import { createWriteStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { MODES, scratchFolder } from '../../support/deployment.js';
import { hasTool } from '../../support/tools.js';
import { until } from '../../support/until.js';
import { createNewsDeployment, startOutlets } from '../support.js';
import { gzipEach, http, record, story } from './warc-fixtures.js';

const run = promisify(execFile);
const folder = scratchFolder();
const file = (name, content) => (writeFileSync(path.join(folder, name), content), path.join(folder, name));
const warc = (name, records) => file(name, Buffer.concat(gzipEach(records)));
// Hosts that never resolve, so that a request would fail the link.
const urlOf = (host, name) => `http://${host}.invalid/news/council-weighs-${name}`;
const page = (host, name, fields?) => record('response', urlOf(host, name), http(story(name)), fields);

/** Reads a WARC file by the standard alone. */
function recordsIn(bytes) {
  const records = [];
  for (let at = 0; at < bytes.length;) {
    const end = bytes.indexOf('\r\n\r\n', at);
    const [version, ...lines] = bytes.toString('utf8', at, end).split('\r\n');
    const fields = Object.fromEntries(lines.map((line) => line.split(/: (.*)/)));
    const next = end + 4 + Number(fields['Content-Length']);
    expect([version, bytes.toString('latin1', next, next + 4)]).toEqual(['WARC/1.1', '\r\n\r\n']);
    records.push({ fields, block: bytes.subarray(end + 4, next) });
    at = next + 4;
  }
  return records;
}

describe('sluice dataset import', () => {
  let sluice;
  const importInto = (slug, given, ...more) => sluice.json(['dataset', 'import', slug, given, ...more]);
  const linksOf = async (slug) =>
    (
      await sluice.sql(
        `SELECT url FROM candidate_links JOIN dataset_links ON candidate_link_id = id WHERE dataset_id = (SELECT id FROM datasets WHERE slug = $1) ORDER BY 1`,
        [slug],
      )
    ).map(({ url }) => url);
  beforeAll(
    async () => (sluice = await createNewsDeployment(MODES.at(-1), { HTTP_PROXY: 'http://127.0.0.1:1' })),
  );
  afterAll(() => sluice?.close());

  it("takes only a dataset's outlets unless asked for all, and never dates a story by its capture", async () => {
    const mixed = warc('mixed.warc.gz', [
      page('own', 'parks'),
      page('other', 'roads'),
      record('request', urlOf('own', 'parks')),
    ]);
    await importInto('Own', file('outlets.txt', 'http://own.invalid/'), '--as', 'sources');
    expect((await importInto('Own', mixed)).files).toMatchObject([
      { records: 3, pagesStored: 1, skipped: { otherOutlets: 1 } },
    ]);
    expect(await sluice.json(['extract', '--dataset', 'Own'])).toMatchObject({ extracted: 1 });
    expect(
      await sluice.sql(
        'SELECT source, published_at, published_on, archive, captured_at, capture_location FROM articles',
      ),
    ).toEqual([
      {
        source: 'own.invalid',
        published_at: null,
        published_on: null,
        archive: 'warc',
        captured_at: new Date('2021-06-01T12:00:00Z'),
        capture_location: 'mixed.warc.gz#0',
      },
    ]);
    const exported = await sluice.run(['export', 'articles', '--dataset', 'Own', '--format', 'jsonl']);
    expect(JSON.parse(exported.stdout)).toMatchObject({
      archive: 'warc',
      captured_at: '2021-06-01T12:00:00.000Z',
    });

    expect(await importInto('Own', mixed)).toMatchObject({ pagesStored: 0, files: [{ state: 'unchanged' }] });
    expect((await importInto('Own', mixed, '--all')).files).toMatchObject([
      { pagesStored: 1, pagesKnown: 1 },
    ]);
    expect(await linksOf('Own')).toEqual([urlOf('other', 'roads'), urlOf('own', 'parks')]);
  });

  it('reads a folder with a WACZ in it, and finds the original of a revisit in a later file', async () => {
    mkdirSync(path.join(folder, 'crawl'));
    const digest = { 'WARC-Payload-Digest': 'sha1:LIBRARY' };
    warc('crawl/a.warc.gz', [
      record('revisit', urlOf('first', 'library'), http(''), digest),
      record('revisit', urlOf('first', 'lost'), http('')),
    ]);
    const zip = new ZipFile();
    zip.addBuffer(Buffer.concat(gzipEach([page('second', 'library', digest)])), 'archive/data.warc.gz', {
      compress: false,
    });
    zip.addBuffer(Buffer.from('{}'), 'datapackage.json');
    zip.end();
    await pipeline(zip.outputStream, createWriteStream(path.join(folder, 'crawl/b.wacz')));

    expect((await importInto('Folder', path.join(folder, 'crawl'))).files).toMatchObject([
      {
        file: 'a.warc.gz',
        pagesStored: 1,
        skipped: { unresolvedRevisits: 1 },
        problems: [{ url: urlOf('first', 'lost') }],
      },
      { file: 'b.wacz/archive/data.warc.gz', pagesStored: 1 },
    ]);
    expect(await linksOf('Folder')).toEqual([urlOf('first', 'library'), urlOf('second', 'library')]);
  });

  it('keeps what comes before a cut, says where it is, and takes the rest from the whole file', async () => {
    const records = gzipEach([page('cut', 'taxes'), page('cut', 'sewers')]);
    const cut = file('cut.warc.gz', Buffer.concat(records).subarray(0, -100));
    const { code, stdout } = await sluice.run(['dataset', 'import', 'Cut', cut]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining(`cut off or damaged at offset ${records[0].length}:`),
    ]);
    expect(await linksOf('Cut')).toEqual([urlOf('cut', 'taxes')]);
    expect((await importInto('Cut', file('no-extension', Buffer.concat(records)))).files).toMatchObject([
      { pagesStored: 1, pagesKnown: 1 },
    ]);
  });

  it('goes on after a kill, with every site of a dataset that the file began', async () => {
    const large = warc(
      'large.warc.gz',
      Array.from({ length: 3000 }, (_, index) => page(`large-${index >> 8}`, `item-${index}`)),
    );
    const offset = async () =>
      (await sluice.sql(`SELECT next_offset FROM warc_imports WHERE name = 'large.warc.gz'`))[0]?.next_offset;
    const running = sluice.spawn(['dataset', 'import', 'Large', large]);
    await until(offset, { everyMs: 10 });
    await running.stop('SIGKILL');
    expect((await linksOf('Large')).length).toBeLessThan(3000);
    expect((await importInto('Large', large)).files).toMatchObject([
      { records: 3000, pagesStored: 3000, pagesKnown: 0 },
    ]);
    expect(await linksOf('Large')).toHaveLength(3000);
  });
});

it.runIf(hasTool('wget'))(
  'gives every article from what wget wrote, and again from its own export in a new store',
  async ({ onTestFinished }) => {
    const news = await startOutlets({ articles: 3, oddPages: true });
    const truth = news.truth().filter(({ kind }) => kind !== 'disallowed');
    const pages = [
      ...news.sites.flatMap(({ url }) => [`${url}/`, `${url}/about/`]),
      ...truth.map(({ url }) => url),
    ];
    const wget = [
      '--quiet',
      '--no-proxy',
      '--warc-file=wget',
      '--delete-after',
      '-i',
      file('urls.txt', pages.join('\n')),
    ];
    // It exits with 8 for the pages that are missing on purpose.
    await run('wget', wget, { cwd: folder }).catch((error) => expect(error.code).toBe(8));
    const requests = news.requests.length;
    // Until it is cleaned, a story ends with its outlet's standing paragraph.
    const titleAndText = ({ title, text }) => `${title}\n${text.split('\n\n', 3).join('\n')}`;
    const wanted = truth
      .filter(({ isReadable }) => isReadable)
      .map(titleAndText)
      .sort();

    async function collect(mode, given) {
      const sluice = await createNewsDeployment(mode);
      onTestFinished(() => sluice.close());
      await sluice.json(['dataset', 'import', 'Study', given]);
      await sluice.json(['extract', '--dataset', 'Study']);
      const articles = await sluice.sql('SELECT url, title, text, captured_at FROM articles ORDER BY url');
      expect(articles.map(titleAndText).sort()).toEqual(wanted);
      return { sluice, articles };
    }
    const first = await collect(MODES.at(-1), path.join(folder, 'wget.warc.gz'));
    const deposit = path.join(folder, 'deposit.warc.gz');
    await first.sluice.json([
      'export',
      'articles',
      '--dataset',
      'Study',
      '--format',
      'warc',
      '--output',
      deposit,
    ]);
    expect((await collect(MODES[0], deposit)).articles).toEqual(first.articles);
    expect(news.requests).toHaveLength(requests);

    const [info, ...records] = recordsIn(gunzipSync(readFileSync(deposit)));
    expect([info.fields['WARC-Type'], records.length]).toEqual(['warcinfo', wanted.length]);
    for (const { fields, block } of records) {
      const served = await fetch(fields['WARC-Target-URI']);
      expect(fields['Content-Type']).toBe(served.headers.get('content-type'));
      expect(block.equals(Buffer.from(await served.arrayBuffer()))).toBe(true);
    }
  },
);
