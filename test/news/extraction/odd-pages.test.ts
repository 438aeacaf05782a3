import { extractArticle } from '@sluice/news/extraction';
import { compilePattern, recipeTakes, withoutVisitorIds } from '@sluice/news/urls';
import { readRecipe } from '@sluice/news/control';
import { describe, expect, it } from 'vitest';
import { filler, HEADLINE, linkedData, page, paragraphs, STORY, story, TEXT } from './pages.js';

const URL = 'https://example.com/news/bridge-vote';
const published = (time) => `<meta property="article:published_time" content="${time}">`;

describe('the day at the outlet', () => {
  it.each([
    [
      "the page's offset",
      story(undefined, published('2024-05-03T22:30:00-07:00')),
      'Asia/Tokyo',
      '2024-05-03',
    ],
    [
      'a time shown with its zone',
      story(`<time>May 3, 2024 10:30 PM PDT</time>${paragraphs()}`, published('2024-05-04T05:30:00Z')),
      'UTC',
      '2024-05-03',
    ],
    [
      "the outlet's zone",
      story(undefined, published('2024-05-04T02:30:00Z')),
      'America/Chicago',
      '2024-05-03',
    ],
    ['a bare day, in any zone', story(undefined, published('2024-05-04')), 'America/Chicago', '2024-05-04'],
    [
      'the day shown',
      story(`<time>May 3, 2024</time>${paragraphs()}`, published('2024-05-04T02:30:00Z')),
      undefined,
      '2024-05-03',
    ],
    ['UTC, failing all else', story(undefined, published('2024-05-04T02:30:00Z')), undefined, '2024-05-04'],
  ])('comes from %s', (_what, html, timeZone, day) => {
    expect(extractArticle(html, URL, { timeZone }).publishedOn).toBe(day);
  });
});

describe("a story in a page's data", () => {
  const shell = (fields, more = '') =>
    `<title>${HEADLINE}</title><div id="__next"></div>${more}<script type="application/json">${JSON.stringify(
      {
        related: [{ headline: 'Another story altogether', body: paragraphs(filler('roads', 9)) }],
        story: { headline: HEADLINE, content: paragraphs(), ...fields },
      },
    )}</script>`;

  it('is read when it is free', () => {
    expect(extractArticle(shell({ isPremium: false }))).toMatchObject({ verdict: 'article', text: TEXT });
  });

  it('is read past a line of furniture, but not past its own teaser', () => {
    const declared = '<meta property="og:type" content="article">';
    expect(
      extractArticle(shell({}, `${declared}<p>The Courier has served the valley since the year 1901.</p>`))
        .text,
    ).toBe(TEXT);
    expect(extractArticle(shell({}, declared + paragraphs(STORY.slice(0, 1)))).text).toBe(STORY[0]);
  });

  it.each([
    shell({ isPremium: true }),
    shell({ access: 'subscribers' }),
    shell({ paywall: { enabled: true } }),
    shell({ isFree: false }),
    shell({}, linkedData({ isAccessibleForFree: false })),
    shell({}, '<p>Subscribe to continue reading.</p>'),
  ])('is left when the page withholds it: %#', (html) => {
    expect(extractArticle(html)).toMatchObject({ verdict: 'paywalled', text: '' });
  });
});

it.each([
  [
    'article',
    'a hidden label for subscribers',
    story(`${paragraphs()}<span class="subscribers-only hidden">Comments are closed.</span>`),
  ],
  [
    'article',
    'links to sound clips',
    story(
      STORY.map(
        (text, n) =>
          `<audio><a href="/${n}">https://example.com/uploads/interview-${n}.wav</a></audio><p>${text}</p>`,
      ).join(''),
    ),
  ],
  [
    'paywalled',
    'two paragraphs of a longer story',
    story(paragraphs(STORY.slice(0, 2)), linkedData({ isAccessibleForFree: false, wordCount: 600 })),
  ],
  [
    'not_article',
    'only a legal notice',
    story(
      '<p>Use of anything on this site is strictly prohibited without written consent.</p>',
      published('2024-05-04'),
    ),
  ],
  [
    'unavailable',
    'a maintenance notice',
    page('<p>We are doing scheduled maintenance, and will be back shortly.</p>', '', 'Sorry'),
  ],
  [
    'article',
    'a story about maintenance',
    page(paragraphs(), published('2024-05-04'), 'Scheduled maintenance'),
  ],
])('the verdict is %s for %s', (verdict, _what, html) => {
  expect(extractArticle(html).verdict).toBe(verdict);
});

it.each([
  [`<link rel="next" href="${URL}/2/">`, `${URL}/2/`],
  ['<a href="?page=2">Next</a>', `${URL}?page=2`],
  ['<a href="?p=2">Continue reading »</a>', `${URL}?p=2`],
  ['<a href="bridge-vote-2">2</a>', `${URL}-2`],
  ['<a rel="next" href="bridge-vote-2">Bridge vote</a>', null],
  ['<link rel="next" href="/news/fair-opens">', null],
  [`<a rel="next" href="${URL}/comment-page-2/">Newer comments</a>`, null],
])('the next page after %s is %s', (link, next) => {
  expect(extractArticle(story(paragraphs() + link), URL).nextPageUrl).toBe(next);
});

describe('a recipe', () => {
  const html = story(
    `<b data-k="h">Bridge vote</b><i class="who">By JO MARSH</i><u title="x">3 May 2024</u><div id="copy">${paragraphs()}<p class="plug">Buy a mug.</p></div>`,
  );

  it('chooses each field, and names the selectors that match nothing', () => {
    const recipe = {
      body: 'body #copy',
      title: '[data-k=h]',
      author: '.who',
      date: 'u[title]',
      remove: ['.plug'],
    };
    expect(extractArticle(html, URL, { recipe })).toMatchObject({
      title: 'Bridge vote',
      authors: ['Jo Marsh'],
      publishedOn: '2024-05-03',
      text: TEXT,
      unmatched: [],
    });
    expect(extractArticle(html, URL, { recipe: { title: '.gone' } })).toMatchObject({
      title: HEADLINE,
      unmatched: ['title'],
    });
  });

  it('cannot reach text that is hidden for non-subscribers', () => {
    const walled = story(`<div class="subscriber-only" hidden>${paragraphs()}</div>`);
    for (const body of ['.subscriber-only', 'article p'])
      expect(extractArticle(walled, URL, { recipe: { body } })).toMatchObject({
        verdict: 'paywalled',
        text: '',
      });
  });

  it('cannot hang a worker', () => {
    const wide = `<div>${'<p>x</p>'.repeat(3000)}</div>`;
    expect(() => extractArticle(wide, URL, { recipe: { body: 'a ~ p ~ p ~ p ~ p' } })).toThrow(
      /"a ~ p ~ p ~ p ~ p" takes too many steps/,
    );
    expect(recipeTakes({ include: ['(a+)+$'] }, `https://example.com/${'a'.repeat(1500)}!`)).toBe(false);
    expect(() => compilePattern('(abc){900}')).toThrow('repeats too much');
  });

  it.each([
    [{ remove: ['p', 'p:nope'] }, /remove "p:nope" is not a CSS selector/],
    [{ body: 'div >' }, /body "div >"/],
    [{ exclude: '[a' }, /exclude "\[a" is not a regular expression/],
    [{ bodyy: 'p' }, /bodyy is unknown/],
  ])('%j is refused by name', (recipe, message) => {
    expect(() => readRecipe(recipe)).toThrow(message);
  });
});

it.each([
  [
    ['/a.php?id=1&sid=k3j2h1', '/a.php?id=2&sid=k3j2h1'],
    ['/a.php?id=1', '/a.php?id=2'],
  ],
  [['/2024/05/01/fair-opens/?sid=77'], ['/2024/05/01/fair-opens/']],
  [
    ['/a?x=9f8e7d6c5b4a3f2e', '/b?x=9f8e7d6c5b4a3f2e'],
    ['/a', '/b'],
  ],
  [
    ['/article.php?sid=101', '/article.php?sid=102'],
    ['/article.php?sid=101', '/article.php?sid=102'],
  ],
])("without a visitor's id, %j is %j", (paths, expected) => {
  const links = (list) => list.map((path) => ({ url: `https://example.com${path}` }));
  expect(withoutVisitorIds(links(paths))).toEqual(links(expected));
});

const [LEAD, ...REST] = [...STORY, ...filler('the bridge', 1)];
const updates = (each) => `<section>${REST.map(each).join('')}</section>`;
const inBox = (title, texts) =>
  `<div class="story"><h2 class="title">${title}</h2><div>${paragraphs(texts)}</div></div>`;

it.each([
  [
    'updates that only their times mark',
    page(
      inBox(HEADLINE, [LEAD]) +
        updates((text, n) => `<div><b>10:${n}5</b><h3>Update</h3><p>${text}</p></div>`),
    ),
    true,
  ],
  [
    'teasers with times',
    page(
      inBox(HEADLINE, [LEAD, LEAD + LEAD]) +
        updates((text, n) => `<div><b>10:${n}5</b><h3><a href="/${n}">Other</a></h3><p>${text}</p></div>`),
    ),
    false,
  ],
  [
    'an appended story with no byline',
    page(inBox(HEADLINE, [LEAD, LEAD + LEAD]) + inBox('Fair opens', [...REST, ...filler('pies', 5)])),
    false,
  ],
  [
    'data in JSON.parse',
    `<title>${HEADLINE}</title><script>window.data = JSON.parse(${JSON.stringify(JSON.stringify({ title: HEADLINE, body: paragraphs(REST) }))});</script>`,
    true,
  ],
])('the text with %s', (_what, html, holdsRest) => {
  expect(extractArticle(html).text.includes(REST[0])).toBe(holdsRest);
});
