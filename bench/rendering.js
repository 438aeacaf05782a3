// Renders invented pages whose script fetches and draws a story, and gives the time for each and the browser's peak memory.
// usage: node bench/rendering.js [PAGES]
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { Browser, findBrowser } from '../dist/libs/news/src/rendering/index.js';
import { printTable } from './measure.js';

const PAGES = Number(process.argv[2] ?? 30);
const STORY =
  '<p>The council met on Tuesday and agreed to meet again on Wednesday, weather permitting.</p>'.repeat(30);
const SHELL = '<div id="root"></div><script src="/app.js"></script>';
// A megabyte, as a framework's bundle has.
const FILLER = Array.from({ length: 30_000 }, (_, n) => `function f${n}(a){return a+${n}}`).join('\n');
const APP = `${FILLER}\nfetch('/api').then((answer) => answer.text()).then((text) => (root.innerHTML = text));`;

const readProc = (id, file) => {
  try {
    return readFileSync(`/proc/${id}/${file}`, 'latin1');
  } catch {
    return '';
  }
};

/** The proportional set size of this process's descendants, which counts shared libraries once. */
function browserMegabytes() {
  const parents = new Map(
    readdirSync('/proc').map((id) => [id, /\) \S (\d+)/.exec(readProc(id, 'stat'))?.[1]]),
  );
  const isOwn = (id) =>
    id !== undefined && (parents.get(id) === String(process.pid) || isOwn(parents.get(id)));
  const sizes = [...parents.keys()]
    .filter(isOwn)
    .map((id) => Number(/^Pss:\s+(\d+)/m.exec(readProc(id, 'smaps_rollup'))?.[1] ?? 0));
  return sizes.reduce((sum, kilobytes) => sum + kilobytes, 0) / 1024;
}

async function run(path) {
  const browser = new Browser(path);
  let requests = 0;
  const fetchPart = async ({ url }) => {
    requests++;
    return { status: 200, headers: {}, body: Buffer.from(url.endsWith('.js') ? APP : STORY) };
  };
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, browserMegabytes())), 200);
  const start = performance.now();
  for (let page = 0; page < PAGES; page++) {
    const { html } = await browser.render(
      { url: `http://courier.test/${page}`, html: SHELL },
      fetchPart,
      new AbortController().signal,
    );
    assert.ok(html.includes(STORY));
  }
  const seconds = (performance.now() - start) / 1000;
  clearInterval(sampling);
  await browser.close();
  printTable([
    {
      pages: PAGES,
      requests,
      'seconds a page': (seconds / PAGES).toFixed(2),
      "browser's peak MB": Math.round(peak),
    },
  ]);
}

const path = findBrowser();
if (path) await run(path);
else console.log('Skipped: there is no Chromium.');
