import type { Layout } from '../body/blocks.js';
import { isNamed } from '../body/hints.js';
import { type Element, says } from '../html/element.js';

const MAX_CREDIT_LENGTH = 200;
const MAX_CREDIT_ELEMENTS = 600;
const FIRST_LINES = 8;

/** Where on the page an article's byline and date can be. */
export interface CreditArea {
  /** Small elements, those from the headline on first, outside comments and sidebars. */
  elements: Element[];
  /** The short lines that follow the headline. */
  lines: string[];
  /** The elements that are marked as the byline. */
  bylines: Element[];
}

function markedBylines(elements: Element[]): Element[] {
  const isMarked = (element: Element) =>
    says(element.attributes.rel, /\bauthor\b/) ||
    says(element.attributes.itemprop, /\bauthor\b/) ||
    isNamed(element, /line|aut/i, / (?:by ?line|authors?|autor) /) ||
    says(element.attributes.class, /\bauthor-name\b/);
  const marked = elements.filter((element) => element.textLength > 0 && isMarked(element));
  // Co-authors are siblings; a later mark belongs to a biography or another story.
  return marked.filter(({ parent }) => parent === marked[0]!.parent);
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
  return { elements, lines, bylines: markedBylines(elements) };
}
