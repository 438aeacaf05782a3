import { extractArticle } from '@sluice/news/extraction';
import { describe, expect, it } from 'vitest';
import { filler, HEADLINE, linkedData, page, paragraphs, STORY, story, TEXT } from './pages.js';

const [FIRST, SECOND, THIRD] = STORY.map((text) => `<p>${text}</p>`);
const heading = `<h1>${HEADLINE}</h1>`;
const teasers = (wrap) =>
  filler('the county fair', 6)
    .map((text, n) =>
      wrap(`<h2><a href="/news/${n}">Fair story number ${n} draws a crowd</a></h2><p>${text}</p>`),
    )
    .join('');

describe('the text', () => {
  it.each(
    Object.entries({
      'plain paragraphs': story(),
      'unclosed paragraphs': story(STORY.map((text) => `<P>${text}`).join('')),
      'line breaks in a layout table': page(
        `<table><tr><td><a href="/a">Home</a><td>${heading}<font>${STORY.join('<br><br>')}</font></table>`,
      ),
      'a wrapper for each paragraph': story(
        STORY.map((text) => `<div class="subscriber-preview"><p>${text}</p></div>`).join(''),
      ),
      'sections around an advertisement': story(
        `<div class="part">${FIRST}${SECOND}</div><div class="ad-slot">Advertisement</div><div class="part">${THIRD}</div>`,
      ),
      'a byline, captions and sharing': story(
        `<p>By Jane Doe</p><div class="shareBar">Send this to a friend of yours.</div>${FIRST}
        <figure><img src="a.jpg"><figcaption>The bridge in May, seen from the east bank.</figcaption></figure>${SECOND}
        <p><img src="b.jpg"></p><p><em>The mayor speaks.</em></p>
        <p>RELATED: <a href="/b">Floods close three roads</a></p>${THIRD}
        <p>Jane Doe can be reached at jane@example.com.</p>`,
      ),
      'longer comments': page(
        `<article>${heading}${paragraphs()}</article><div id="comments">${paragraphs(filler('bridges', 15))}</div>`,
      ),
      'longer comments with no names': page(
        `<div>${heading}${paragraphs()}</div><h3>12 Comments</h3><div>${paragraphs(filler('bridges', 12))}</div>`,
      ),
      'a longer sidebar': page(
        `<div>${heading}${paragraphs()}</div><aside>${paragraphs(filler('weather', 15))}</aside>`,
      ),
      'teasers below': page(
        `<main><article>${heading}${paragraphs()}</article><section>${teasers((item) => `<div>${item}</div>`)}</section></main>`,
      ),
      'a layout named for its sidebar': page(
        `<div>${heading}<p>${filler('the vote', 1)}</p></div><div class="sidebar-right"><div class="entry-content">${paragraphs()}</div></div>`,
      ),
      'paragraphs with a misleading class': story(paragraphs(STORY, 'class="subscription-text"')),
      'a hidden subscription dialog': story(
        `<div>${paragraphs()}</div><div class="modal"><p>Please subscribe to continue reading.</p></div>`,
      ),
      'a script that would draw it': page(
        '<div id="root"></div>',
        linkedData({ articleBody: STORY.join('\n') }),
      ),
    }),
  )('is found in a page with %s', (_, html) => {
    expect(extractArticle(html)).toMatchObject({ title: HEADLINE, text: TEXT, verdict: 'article' });
  });

  it('keeps subheadings, lists, tables, quotations and an agency credit', () => {
    const credit = 'Copyright 2024 The Associated Press. All rights reserved.';
    const { text } = extractArticle(
      story(`${FIRST}<h2>The vote</h2><ul><li>Two lanes<li>A <a href="/path">path</a> for bicycles</ul>
        <table><tr><th>Ward<th>Vote<tr><td class="author">First<td>Yes</table><blockquote>${SECOND}</blockquote><p>${credit}</p>`),
    );
    expect(text.split('\n\n')).toEqual([
      STORY[0],
      'The vote',
      'Two lanes',
      'A path for bicycles',
      'Ward Vote',
      'First Yes',
      STORY[1],
      credit,
    ]);
  });

  it('is decoded, and safe to store', () => {
    const { text } = extractArticle(
      story(`<p>Caf&eacute;&nbsp;own\u00ADers\0 &amp; \uD800<b>cooks</b> met on Monday.</p>${FIRST}`),
    );
    expect(text).toBe(`Café owners & cooks met on Monday.\n\n${STORY[0]}`);
  });
});

describe('the verdict', () => {
  const paid = linkedData({ isAccessibleForFree: 'False', articleBody: TEXT });

  it.each([
    ['article', 'two paragraphs', story(FIRST + SECOND)],
    [
      'article',
      'a dated brief',
      story(
        '<time datetime="2024-05-01"></time><p>The library is closed on Monday for repairs to its roof.</p>',
      ),
    ],
    ['article', 'a metered story served whole', story(paragraphs(filler('the budget', 8)), paid)],
    [
      'article',
      'a story about a missing page',
      page(
        `<h1>Page not found in city budget, clerk says</h1>${paragraphs()}`,
        '',
        'Page not found in city budget, clerk says',
      ),
    ],
    [
      'not_article',
      'a section front',
      page(`<main><h1>News</h1>${teasers((item) => `<article>${item}</article>`)}</main>`, '', 'News'),
    ],
    [
      'not_article',
      'a flat section front',
      page(`<main><h1>News</h1>${teasers((item) => item)}</main>`, '', 'News'),
    ],
    [
      'not_article',
      'a list of links',
      page(
        `<ul>${'<li><a href="/a">Fair story draws a very large crowd</a>'.repeat(20)}</ul>`,
        '',
        'Archive',
      ),
    ],
    [
      'paywalled',
      'a notice',
      story(`${FIRST}<div class="paywall"><p>Subscribe today to continue reading.</p></div>`),
    ],
    ...[
      '<h2>Subscribers only</h2>',
      '<p>To read this story, please purchase a subscription.</p>',
      '<p>You must be a subscriber to view this content.</p>',
      '<div class="paywall"><p>Subscribe for full access.</p></div>',
    ].map((notice) => ['paywalled', notice, story(FIRST + notice)]),
    [
      'paywalled',
      'a long teaser with a notice, marked as paid',
      story(`${paragraphs(filler('the vote', 8))}<p>Subscribe to continue reading.</p>`, paid),
    ],
    ...['Courier: Page not found', "Sorry, we can't find that page"].map((title) => [
      'soft_404',
      title,
      page(paragraphs(filler('searching', 2)), '', title),
    ]),
    ['paywalled', 'a teaser marked as paid', story(FIRST, paid)],
    [
      'needs_javascript',
      'an empty shell',
      '<title>News</title><div id="app"></div><script src="/app.js"></script>',
    ],
    [
      'needs_javascript',
      'a request for it',
      page('<noscript>You need to enable JavaScript to run this app.</noscript>'),
    ],
    ['soft_404', 'its title', page(paragraphs(filler('searching', 2)), '', 'Page not found')],
    [
      'soft_404',
      'its text',
      page('<h1>Oops</h1><p>The page you are looking for could not be found.</p>', '', 'Oops'),
    ],
  ])('is %s for %s', (verdict, _, html) => {
    expect(extractArticle(html).verdict).toBe(verdict);
  });

  it.each([
    ['scrambled', '<p>kAm%96 4@F?4:= G@E65 @? %F6D52J E@ C6A=246 E96 3C:586]k^Am</p>'],
    [
      'hidden',
      `<div class="subscriber-only" style="display:none">${paragraphs(filler('the budget', 9))}</div>`,
    ],
  ])('is paywalled for %s text, which is never returned', (_, rest) => {
    expect(extractArticle(story(FIRST + rest, paid))).toMatchObject({ verdict: 'paywalled', text: STORY[0] });
  });
});
