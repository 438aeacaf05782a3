import iconv from 'iconv-lite';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { sluice } from '../../support/cli.js';
import { HEADLINE, story, TEXT } from './pages.js';

const REAL = '../shared/news';

const folder = mkdtempSync(join(tmpdir(), 'sluice-pages-'));
afterAll(() => rmSync(folder, { recursive: true }));

const inspect = async (...args) => (await sluice(['inspect', 'page', ...args])).stdout;

function saved(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

describe('sluice inspect page', () => {
  it('prints a line per file in order, however it is saved, and goes on after an error', async () => {
    const files = [
      saved('plain.html', story()),
      join(folder, 'absent.html'),
      saved('packed.html', gzipSync(story())),
      saved('cut.html.gz', gzipSync(story()).subarray(0, 40)),
      saved('windows.html', iconv.encode(story(undefined, '<meta charset="iso-8859-1">'), 'windows-1252')),
      saved('bomb.html.gz', gzipSync(Buffer.alloc(21 * 2 ** 20, ' '))),
      saved('wide.html', iconv.encode(story(), 'utf-16')),
      saved('paper.pdf', '%PDF-1.7'),
    ];
    const lines = (await inspect('--json', ...files))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines.map((line) => line.file)).toEqual(files);
    expect(lines.map((line) => line.error ?? line.text)).toEqual([
      TEXT,
      expect.stringContaining('no such file'),
      TEXT,
      expect.stringContaining('damaged'),
      TEXT,
      expect.stringContaining('limit of 20 MB'),
      TEXT,
      'The file is not HTML.',
    ]);
  });

  it('prints readable text without --json', async () => {
    const output = await inspect(
      saved('story.html', story()),
      '--url',
      'https://example.com/2024/05/03/bridge',
    );
    expect(output).toContain(`Title      ${HEADLINE}\nAuthors    -\nPublished  2024-05-03`);
    expect(output).toContain(TEXT);
  });

  it.skipIf(!existsSync(`${REAL}/pages`))(
    `scores an F1 of at least 0.97 on ${REAL}/pages`,

    () => {
      const command = [process.execPath, 'bin/sluice.js', 'inspect', 'page', '--json'];
      const report = execFileSync(process.execPath, [
        `${REAL}/score-pages`,
        `${REAL}/pages`,
        ...command,
      ]).toString();
      expect(Number(/^F1 (\S+)/m.exec(report)[1])).toBeGreaterThanOrEqual(0.97);
    },
  );
});
