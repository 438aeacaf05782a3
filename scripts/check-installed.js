// Run by check-package.sh in a folder where Sluice is installed and its demo has run.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

const BIN = 'node_modules/.bin/sluice';
const env = { ...process.env, SLUICE_DATA_DIR: '.sluice-demo', PORT: '0', LOG_LEVEL: 'error' };
const json = async (...args) =>
  JSON.parse((await promisify(execFile)(BIN, [...args, '--json'], { env })).stdout);

async function text(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, String(url));
  return response.text();
}

const api = spawn(BIN, ['up', '--only', 'provider-api', '--json'], {
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const { url } = JSON.parse((await once(createInterface(api.stdout), 'line'))[0]);
  const [found] = await json(
    'sql',
    `SELECT (SELECT count(*) FROM plays) AS plays, (SELECT count(primary_label) FROM articles) AS labels,
            (SELECT min(slug) FROM datasets) AS slug`,
  );
  assert.ok(found.plays > 0 && found.labels > 0, `The demo collected ${JSON.stringify(found)}`);
  assert.ok((await json('dataset', 'manifests', found.slug)).items.some(({ kind }) => kind === 'Job'));

  assert.match(await readFile('.sluice-demo/report.html', 'utf8'), /<svg[^>]+Map of original stories/);

  const script = /<script[^>]* src="([^"]+)"/.exec(await text(url))?.[1];
  assert.ok(script, "The console's page names a script");
  assert.doesNotMatch(await text(new URL(script, url)), /^\s*<!doctype/i);
} finally {
  api.kill();
}
