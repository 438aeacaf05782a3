import { extractArticle, PAGE_LIMITS, PageLimitError } from '@sluice/news/extraction';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { linkedData, paragraphs, STORY, story, TEXT } from './pages.js';

const SEEDED = { seed: 4, numRuns: 300 };
const UNSTORABLE = /[\0\p{Cs}]/u;

function expectStorable(html) {
  const { title, authors, text, publishedAt } = extractArticle(html, 'https://example.com/story');
  expect([title, ...authors, text].join(' ')).not.toMatch(UNSTORABLE);
  expect(publishedAt?.getTime()).not.toBeNaN();
}

describe('limits', () => {
  it.each([
    ['20 MB', () => 'x'.repeat(PAGE_LIMITS.bytes + 1)],
    ['250000 elements', () => '<br>'.repeat(PAGE_LIMITS.elements + 1)],
    ['deeper than the limit of 1500', () => '<div>'.repeat(PAGE_LIMITS.depth + 1)],
  ])('refuse a page by name: %s', (limit, html) => {
    expect(() => extractArticle(html())).toThrow(PageLimitError);
    expect(() => extractArticle(html())).toThrow(limit);
  });

  it.each(['<div>', '<span>'])('allow %s nested to the limit', (tag) => {
    expect(extractArticle(tag.repeat(PAGE_LIMITS.depth - 1) + paragraphs()).text).toBe(TEXT);
  });
});

describe('any input', () => {
  it('gives storable fields from tag soup', () => {
    const tag = fc.constantFrom(
      ...'p div a h1 td tr table li svg script title time figure br body span'.split(' '),
    );
    const name = fc.constantFrom('', 'byline', 'comments', 'entry-content', 'hidden', 'date');
    const piece = fc.oneof(
      fc.tuple(tag, name).map(([tag, name]) => `<${tag} class="${name}" href="/">`),
      tag.map((tag) => `</${tag}>`),
      fc.constantFrom(...STORY, '&#0;', '&#xD800;', '\uDC00', '\0', '<!--', '<', 'By Jane Doe'),
      fc.string({ unit: 'binary' }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) =>
        expectStorable(pieces.join('')),
      ),
      SEEDED,
    );
  });

  it('gives storable fields from JSON-LD of any shape', () => {
    const keys = [
      'headline',
      'author',
      'publisher',
      'datePublished',
      'articleBody',
      'isAccessibleForFree',
      '@graph',
    ];
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom({ toString: null }, 'a\0b \uD800', [null]),
    );
    const fields = fc.record(Object.fromEntries(keys.map((key) => [key, value])));
    fc.assert(
      fc.property(fields, (article) => expectStorable(story('', linkedData(article)))),
      SEEDED,
    );
  });

  it('gives the same text in any neutral wrappers', () => {
    const wrappers = fc.array(fc.constantFrom('div', 'section', 'span', 'center', 'main'), { maxLength: 6 });
    const wrap = (tags, html) => tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, html);
    fc.assert(
      fc.property(wrappers, wrappers, (outer, inner) => {
        const body = wrap(outer, STORY.map((text) => wrap(inner, `<p>${text}</p>`)).join(''));
        expect(extractArticle(story(body)).text).toBe(TEXT);
      }),
      SEEDED,
    );
  });
});
