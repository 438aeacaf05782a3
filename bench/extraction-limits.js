// Times the extractor on hostile markup at two sizes. Linear work takes about four times as long at the larger.
import { textTable } from '../dist/apps/cli/src/text-table.js';
import { extractArticle, PAGE_LIMITS } from '../dist/libs/news/src/extraction/index.js';

const SENTENCE = 'The council met on Tuesday and agreed to meet again on Wednesday, weather permitting.';
const fill = (unit, bytes) => unit.repeat(Math.floor(bytes / unit.length));
const deep = '<div>'.repeat(PAGE_LIMITS.depth - 10);

const PAGES = {
  'stray end tags, deep': (bytes) => deep + fill('</x>', bytes),
  'paragraphs, deep': (bytes) => deep + fill(`<p>${SENTENCE}</p>`, bytes),
  'named boxes': (bytes) =>
    fill(`<div class="byline date"><h1>${SENTENCE.repeat(2)}</h1><p>${SENTENCE}</div>`, bytes),
  'paywall notices, deep': (bytes) => deep + fill(`<p>Subscribe to continue reading. ${SENTENCE}</p>`, bytes),
  'lone paragraphs, deep': (bytes) =>
    `${deep.slice(100)}<h1>Council meets again</h1>${fill(`<div><p>${SENTENCE.repeat(3)}</p></div>`, bytes)}`,
  'streamed parts': (bytes) =>
    fill(`<i id="a"></i><div hidden id="b">${SENTENCE.repeat(3)}</div><script>f("a","b")</script>`, bytes),
  'hover cards': (bytes) => `<p>${fill(`<b>a</b><span><a href="/">${SENTENCE.repeat(3)}</a></span>`, bytes)}`,
  'one word': (bytes) => `<p>${fill('a', bytes)}`,
  'white space': (bytes) => `<p>a${fill(' ', bytes)}b`,
  entities: (bytes) => `<p>${fill('&amp;', bytes)}`,
  attributes: (bytes) => `<p ${fill('class=a ', bytes)}>${SENTENCE}`,
  'one class': (bytes) => `<p class="${fill('screen-reader-', bytes)}">${SENTENCE}`,
  'nested JSON-LD': (bytes) =>
    `<script type="application/ld+json">${fill('[', bytes / 2)}${fill(']', bytes / 2)}</script>`,
};

function milliseconds(html) {
  const start = performance.now();
  extractArticle(html);
  return Math.round(performance.now() - start);
}

const [small, large] = [PAGE_LIMITS.bytes / 4, PAGE_LIMITS.bytes].map((bytes) => bytes * 0.95);
console.log(
  textTable(
    Object.entries(PAGES).map(([markup, make]) => ({
      markup,
      'ms at a quarter': milliseconds(make(small)),
      'ms near the size limit': milliseconds(make(large)),
    })),
  ),
);
