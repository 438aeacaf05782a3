import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { sluice } from '../support/cli.js';
import { scratchFolder } from '../support/deployment.js';

const MB = 2 ** 20;
const folder = scratchFolder();

function file(name, content) {
  writeFileSync(path.join(folder, name), content);
  return name;
}

/** Runs a command with a heap that a fault in any of these readers would burst. */
const capped = (args, { env, input } = {}) =>
  sluice(args, { cwd: folder, input, env: { NODE_OPTIONS: '--max-old-space-size=300', ...env } });

async function errorsOf(args, options) {
  const { stdout } = await capped([...args, '--json'], options);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).error);
}

const naming = (...limits) => limits.map((limit) => expect.stringContaining(limit));
const packed = (bytes) => gzipSync(Buffer.alloc(bytes, ' '), { level: 1 });

describe('input just past a limit is refused by name, in a small heap', () => {
  it('for sitemaps', async () => {
    const files = [
      file('large.gz', packed(50 * MB + 1)),
      file('long.txt', 'http://a.example/\n'.repeat(500_001)),
    ];
    expect(await errorsOf(['inspect', 'sitemap', ...files])).toEqual(naming('50 MB', '500000 links'));
  });

  it('for JSON Feeds, also when they are small on the wire', async () => {
    const feed = gzipSync(`{"items":[${'{},'.repeat(15 * MB)}{}]}`, { level: 1 });
    expect(await errorsOf(['inspect', 'feed', file('feed.gz', feed)])).toEqual(naming('10 MB'));
  });

  it('for pages', async () => {
    const files = [file('page.gz', packed(20 * MB + 1)), file('page.html', '<br>'.repeat(250_001))];
    expect(await errorsOf(['inspect', 'page', ...files])).toEqual(naming('20 MB', '250000 elements'));
  });

  it('for URLs', async () => {
    const input = [2000, 2001].map((length) => 'https://a.example/'.padEnd(length, 'a')).join('\n');
    expect(await errorsOf(['inspect', 'url'], { input })).toEqual([undefined, ...naming('2000 characters')]);
  });

  it("for an article's text", async () => {
    const input = JSON.stringify({ text: 'a'.repeat(1_000_001) });
    expect(await errorsOf(['inspect', 'text'], { input })).toEqual(naming('1000000 characters'));
  });

  it('for a line of standard input, and the next line is read', async () => {
    const input = Buffer.concat([Buffer.alloc(10 * MB + 1, 'a'), Buffer.from('\nhttps://a.example/')]);
    expect(await errorsOf(['inspect', 'url'], { input })).toEqual([...naming('10 MB'), undefined]);
  });

  it.each([
    ['64 MB', () => Buffer.alloc(64 * MB + 1, 'a')],
    ['500000 rows', () => 'name,url\n'.concat('A,a.example\n'.repeat(500_000))],
    [
      '100 MB',
      () => {
        const zip = new ZipFile();
        zip.addBuffer(Buffer.alloc(100 * MB + 1, ' '), 'sheet.xml');
        zip.end();
        return buffer(zip.outputStream);
      },
    ],
  ])('for a source list: %s', async (limit, content) => {
    const { code, stderr } = await capped(['dataset', 'import', 'Big', '-'], { input: await content() });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`limit of ${limit}`) });
  });

  it.each([
    ['lines', () => '{}\n'.repeat(50_001)],
    ['an array that would not fit in the heap', () => `[${'{},'.repeat(15_000_000)}{}]`],
  ])('for a training file of %s', async (_, content) => {
    const { code, stderr } = await capped(['train', 'topics', file('rows.json', content())]);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('limit of 50000 rows') });
  });

  it('for the configuration file', async () => {
    const env = { SLUICE_CONFIG: file('config.json', '{}'.padEnd(100_001)) };
    const { code, stderr } = await capped(['source', '2023', '--dry-run'], { env });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('over 100 KB') });
  });
});
