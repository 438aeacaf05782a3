import { cleanByline, extractArticle } from '@sluice/news/extraction';
import { describe, expect, it } from 'vitest';
import { HEADLINE, linkedData, page, paragraphs, story } from './pages.js';

const meta = (name, content) => `<meta property="${name}" content="${content}">`;

describe('a byline', () => {
  it.each([
    ['By JANE DOE, Staff Writer', ['Jane Doe']],
    ['by jane doe', ['Jane Doe']],
    ['By Jane Doe Senior Staff Writer', ['Jane Doe']],
    ['Written by: Jane Doe and JOHN O’NEIL-SMITH', ['Jane Doe', 'John O’Neil-Smith']],
    ['Jane Doe, Amos Gray, and DeShawn McKay', ['Jane Doe', 'Amos Gray', 'DeShawn McKay']],
    ['BY AJ MCDONALD, JR. | Statehouse Reporter', ['AJ McDonald Jr.']],
    ['MARÍA DE LA CRUZ mcruz@example.com', ['María de la Cruz']],
    ['Jane Doe / The Fernfield Courier', ['Jane Doe']],
    ['Jane Doe, Associated Press', ['Jane Doe']],
    ['By JANE DOE Associated Press', ['Jane Doe']],
    ['By JANE DOE The Fernfield Courier', ['Jane Doe']],
    ['By Jane Doe - May 3, 2024 · 2 min read', ['Jane Doe']],
    ['By Jane Doe May 3, 2024', ['Jane Doe']],
    ['Posted by Jane Doe on May 3, 2024', ['Jane Doe']],
    ['Jane Doe for the Courier', ['Jane Doe']],
    ['Sports Editor Jane Doe', ['Jane Doe']],
    ['jdoe@example.com (Jane Doe)', ['Jane Doe']],
    ['Byron Price', ['Byron Price']],
    ['Van Hale', ['Van Hale']],
    ['Von Hale', ['Von Hale']],
    ['The Associated Press', ['The Associated Press']],
    ['Staff Writer', []],
    ['admin', []],
    ['https://example.com/jane', []],
  ])('%s names %j', (byline, names) => {
    expect(cleanByline(byline)).toEqual(names);
  });
});

describe('credits', () => {
  const wanted = {
    title: HEADLINE,
    authors: ['Jane Doe', 'Amos Gray'],
    publishedAt: new Date('2024-05-03T19:30Z'),
  };
  const graph = [
    { '@type': 'Person', '@id': '#jane', name: 'JANE DOE' },
    {
      '@type': ['NewsArticle'],
      author: [{ '@id': '#jane' }, 'Amos Gray'],
      datePublished: '2024-05-03T14:30:00-05:00',
    },
  ];

  it.each(
    Object.entries({
      'a JSON-LD graph': story(undefined, linkedData({ '@type': undefined, '@graph': graph })),
      'JSON-LD in CDATA': story(
        undefined,
        `<script type="application/ld+json">//<![CDATA[\n${JSON.stringify(graph)}\n//]]></script>`,
      ),
      'meta tags beside broken JSON-LD': story(
        undefined,
        `<script type="application/ld+json">{"a":</script>${meta('author', 'Jane Doe and Amos Gray')}${meta('article:published_time', '2024-05-03T19:30:00Z')}`,
      ),
      'marked elements': story(
        `<div class="byline">By <a href="/j">Jane Doe</a> and <a href="/a">Amos Gray</a><span>Staff Writers</span>
        <a rel="category tag" href="/c">City Hall</a></div>
        <time class="updated" datetime="2024-06-01"></time><time datetime="2024-05-03T19:30Z">Friday</time>${paragraphs()}`,
      ),
      'plain lines': story(
        `<p>By JANE DOE and AMOS GRAY</p><div>May 3, 2024 2:30 p.m. CDT</div>${paragraphs()}`,
      ),
    }),
  )('come from %s', (_, html) => {
    expect(extractArticle(html)).toMatchObject(wanted);
  });

  it('are empty when the page gives none, whatever its comments say', () => {
    const comment =
      '<div class="comments"><b class="author">Gus Hale</b><time datetime="2024-05-04"></time></div>';
    expect(extractArticle(story(paragraphs() + comment))).toMatchObject({ authors: [], publishedAt: null });
  });

  it('fall back on the date in the address', () => {
    expect(extractArticle(story(), 'https://example.com/2024/05/03/bridge').publishedAt).toEqual(
      new Date('2024-05-03'),
    );
  });
});

describe('identity', () => {
  it('keeps a dash that belongs to the title', () => {
    const head = meta('og:title', 'Bridge vote - what&amp;#8217;s next - The Fernfield Courier');
    expect(extractArticle(page(paragraphs(), head)).title).toBe('Bridge vote - what’s next');
  });

  it.each([
    ['/news/bridge#top', 'https://example.com/news/bridge'],
    ['https://example.com/', null],
    ['javascript:alert(1)', null],
  ])('reads the canonical link %s as %s', (href, canonicalUrl) => {
    const html = story(undefined, `<link rel="canonical" href="${href}">`);
    expect(extractArticle(html, 'https://example.com/amp/bridge').canonicalUrl).toBe(canonicalUrl);
  });

  it('believes the text over a template for the language', () => {
    const spanish =
      'El concejo de la ciudad votó por una reforma del puente y los vecinos celebraron con una fiesta en el parque.';
    expect(extractArticle(story()).language).toBe('en');
    expect(extractArticle(story(paragraphs([spanish]))).language).toBe('es');
  });
});
