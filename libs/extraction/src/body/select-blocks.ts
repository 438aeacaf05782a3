import { contains, type Element } from '../html/element.js';
import { type Block, isHeading, type Layout } from './blocks.js';
import { isBoilerplate, isSignOff } from './boilerplate.js';
import { comparable, endsSentence, proseWeight, readingLength } from './prose.js';

interface Totals {
  prose: number;
  length: number;
  linked: number;
}

function totalsByElement(elements: Element[], blocks: Block[]): Map<Element, Totals> {
  const totals = new Map(elements.map((element) => [element, { prose: 0, length: 0, linked: 0 }]));
  const add = (element: Element, { prose, length, linked }: Totals) => {
    const sum = totals.get(element)!;
    sum.prose += prose;
    sum.length += length;
    sum.linked += linked;
  };
  for (const block of blocks) {
    const { length } = block.text;
    add(block.owner, { prose: proseWeight(block), length, linked: length * block.linkShare });
  }
  for (const element of elements.slice(1).reverse()) add(element.parent!, totals.get(element)!);
  return totals;
}

/** The container's blocks, without those in furniture and in boxes of links. */
function withoutFurniture({ page, blocks, hints }: Layout, container: Element): Block[] {
  const elements = page.elements.slice(container.index, container.lastIndex + 1);
  const inside = blocks.filter(({ owner }) => contains(container, owner));
  const totals = totalsByElement(elements, inside);
  const allProse = totals.get(container)!.prose;
  const dropped = new Set<Element>();
  const quoted = new Set<Element>();
  for (const element of elements.slice(1)) {
    const { prose, length, linked } = totals.get(element)!;
    const hint = hints[element.index];
    if (element.tag === 'blockquote' || quoted.has(element.parent!)) quoted.add(element);
    const isBox =
      element.tag !== 'p' && !quoted.has(element) && !['li', 'tr', 'tbody', 'table'].includes(element.tag);
    const isFurniture = hint === 'furniture' || hint === 'foreign' || (isBox && linked > 0.6 * length);
    // Whatever holds most of the prose is the article, however it is named.
    if (dropped.has(element.parent!) || (isFurniture && prose <= 0.5 * allProse)) dropped.add(element);
  }
  return inside.filter(({ owner }) => !dropped.has(owner));
}

function isBareLink({ text, linkShare, owner }: Block): boolean {
  return linkShare > 0.85 && owner.tag !== 'tr' && !endsSentence(text) && !/^(?:https?:|www\.)/.test(text);
}

function isParagraph(block: Block): boolean {
  return !isHeading(block.owner) && (endsSentence(block.text) || readingLength(block.text) >= 100);
}

const TEXT_TAGS = new Set(['p', 'li', 'tr', 'blockquote', 'pre', 'dd']);

/** Bylines, dates and labels gather at the two ends. */
function trimEnds(blocks: Block[]): Block[] {
  const isContent = (block: Block) => isParagraph(block) || TEXT_TAGS.has(block.owner.tag);
  const first = blocks.findIndex(
    (block) => isContent(block) && !/^(?:by|posted|published|updated)\b.{0,80}[^.]$/i.test(block.text),
  );
  const last = blocks.findLastIndex((block) => isContent(block) && !isSignOff(block.text));
  return first < 0 || last < first ? blocks : blocks.slice(first, last + 1);
}

/** The blocks of `container` that are the article's text. */
export function selectBlocks(layout: Layout, container: Element, title: string | null): Block[] {
  const headline = comparable(title ?? '');
  const isHeadline = ({ text }: Block) =>
    text.length < 300 && headline !== '' && comparable(text) === headline;
  return trimEnds(
    withoutFurniture(layout, container).filter(
      (block) => !isHeadline(block) && !isBareLink(block) && !isBoilerplate(block.text, block.linkShare),
    ),
  );
}
