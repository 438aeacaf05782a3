import { parseDate } from '@sluice/platform/text';
import type { Layout } from '../body/blocks.js';
import { nameWords } from '../body/hints.js';
import { type Element, labelText } from '../html/element.js';
import { MAX_BYLINE_LENGTH, cleanByline } from './byline.js';
import type { Declarations } from './declarations.js';

const MAX_BYLINES = 10;
const AUTHOR_METAS = [
  'author',
  'article:author',
  'parsely-author',
  'sailthru.author',
  'dc.creator',
  'dcterms.creator',
  'byl',
  'citation_author',
];
const DATE_METAS = [
  ...[
    'article:published_time',
    'og:article:published_time',
    'og:published_time',
    'datepublished',
    'article:published',
  ],
  ...[
    'parsely-pub-date',
    'sailthru.date',
    'pubdate',
    'publishdate',
    'publish-date',
    'publish_date',
    'pub_date',
  ],
  ...[
    'dc.date.issued',
    'dcterms.issued',
    'dcterms.created',
    'dc.date',
    'dcterms.date',
    'citation_date',
    'date',
  ],
];
const MAX_CREDIT_LENGTH = 200;
const MAX_CREDIT_ELEMENTS = 600;
const FIRST_LINES = 8;

/** Where on the page an article's byline and date can be. */
export interface CreditArea {
  /** Small elements, those from the headline on first, outside comments and sidebars. */
  elements: Element[];
  /** The short lines that follow the headline. */
  lines: string[];
}

export function creditArea({ page, blocks, hints }: Layout, start: Element, container: Element): CreditArea {
  const from = Math.min(start.index, container.index);
  const isForeign = new Set<Element>();
  const nearby = [
    ...page.elements.slice(from, from + MAX_CREDIT_ELEMENTS),
    ...page.elements.slice(Math.max(1, from - 15), from),
  ];
  const elements = nearby.filter((element) => {
    const isApart =
      hints[element.index] === 'foreign' && element.tag !== 'footer' && element.index > container.index;
    if (isApart || isForeign.has(element.parent!)) isForeign.add(element);
    return !isForeign.has(element) && element.textLength < MAX_CREDIT_LENGTH;
  });
  const lines = blocks
    .filter(({ owner }) => owner.lastIndex >= from && owner !== start)
    .slice(0, FIRST_LINES)
    .map(({ text }) => text)
    .filter((text) => text.length < MAX_CREDIT_LENGTH);
  return { elements, lines };
}

function markedBylines({ elements }: CreditArea): string[] {
  const isMarked = (element: Element) =>
    /\bauthor\b/.test(`${element.attributes.rel} ${element.attributes.itemprop}`) ||
    / (?:by ?line|authors?|autor) /.test(nameWords(element)) ||
    /\bauthor-name\b/.test(element.attributes.class ?? '');
  const marked = elements.filter((element) => element.textLength > 0 && isMarked(element));
  // Co-authors are siblings; a later mark belongs to a biography or another story.
  return marked
    .filter(({ parent }) => parent === marked[0]!.parent)
    .map((element) => labelText(element, ' | '));
}

/** The page's bylines as written, grouped by where they stand, the most trusted first. */
function bylineSources(declarations: Declarations, area: CreditArea): string[][] {
  return [
    declarations.names(declarations.article?.author),
    ...AUTHOR_METAS.map((name) => declarations.all(name)),
    markedBylines(area),
    area.lines
      .filter((line) => /^(?:By|BY|by|Written by|Story by):? \p{Lu}\S* \p{Lu}/u.test(line))
      .slice(0, 1),
  ];
}

/** The parts of every byline as written, one a line. Unlike the authors, it keeps an agency that is named beside a person. */
export function findByline(declarations: Declarations, area: CreditArea): string | null {
  const lines = bylineSources(declarations, area)
    .flat()
    .flatMap((line) => line.slice(0, MAX_BYLINE_LENGTH).split('|'))
    .map((part) => part.trim())
    .filter((part) => /\p{L}/u.test(part));
  return [...new Set(lines)].slice(0, MAX_BYLINES).join('\n') || null;
}

export function findAuthors(declarations: Declarations, area: CreditArea): string[] {
  const { siteNames } = declarations;
  const sources = bylineSources(declarations, area).map((bylines) => [
    ...new Set(bylines.flatMap((byline) => cleanByline(byline, siteNames))),
  ]);
  const isSite = (name: string) => siteNames.some((site) => site.toLowerCase() === name.toLowerCase());
  // A byline often lists the story's categories too.
  const topics = area.elements.filter(({ attributes }) => /\b(?:tag|category)\b/.test(attributes.rel ?? ''));
  const topicNames = new Set(topics.map((element) => labelText(element)));
  return (
    sources
      .map((names) => names.filter((name) => !isSite(name) && !(names.length > 1 && topicNames.has(name))))
      .find((names) => names.length) ?? []
  );
}

function* dateTexts(
  declarations: Declarations,
  { elements, lines }: CreditArea,
  url?: string,
): Generator<unknown> {
  yield declarations.article?.datePublished;
  yield* declarations.all(...DATE_METAS);
  yield* declarations.nodes.map((node) => node.datePublished);
  yield declarations.article?.dateCreated;

  const dated = elements.filter(
    (element) =>
      element.tag === 'time' ||
      element.attributes.itemprop?.includes('datePublished') ||
      / (?:date|pubdate|published|posted|timestamp|dateline|time) /.test(nameWords(element)),
  );
  const isRevision = (element: Element) =>
    /updat|modif/i.test(`${element.attributes.class} ${element.attributes.itemprop}`);
  const inOrder = [...dated.filter((element) => !isRevision(element)), ...dated.filter(isRevision)];
  yield* inOrder.map(({ attributes }) => attributes.datetime ?? attributes.content);
  for (const element of inOrder) yield labelText(element, ' ');
  yield* lines.filter((line) => line.length < 100 && !/[a-z0-9]{2}[.!?]$/.test(line));
  yield /\/((?:19|20)\d\d[/-]\d\d?[/-]\d\d?)(?:[/-]|$)/.exec(url ?? '')?.[1];
}

export function findPublishedAt(declarations: Declarations, area: CreditArea, url?: string): Date | null {
  for (const text of dateTexts(declarations, area, url)) {
    const date = typeof text === 'string' || typeof text === 'number' ? parseDate(String(text)) : null;
    // The start of Unix time is how a CMS writes "no date".
    if (date && Math.abs(date.getTime()) > 86_400_000) return date;
  }
  return null;
}
