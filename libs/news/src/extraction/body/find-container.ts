import { contains, type Element, nearest, tagSet } from '../html/element.js';
import { type Block, isHeading, type Layout } from './blocks.js';
import { startOfComments } from './boilerplate-lines.js';
import { storyAround } from './hints.js';
import { comparable, endsSentence, proseWeight } from './prose.js';

/** What the page says about itself, which tells the article from other prose on it. */
export interface Landmarks {
  headline?: Element;
  description?: string;
}

const TEXT_TAGS = tagSet('p li ul ol dl dd dt blockquote pre tr tbody thead h1 h2 h3 h4 h5 h6');
const DISCOUNTS = { foreign: 0.1, boilerplate: 0.4, withheld: 0, body: 1 };

const MIN_TRUST = 0.02;
const MIN_DESCRIPTION_MATCH = 40;

/** For each element, the length of the largest text inside it that is marked as an article's. */
function markedLengths({ page, hints }: Layout): Uint32Array {
  const lengths = new Uint32Array(page.elements.length);
  for (const { tag, index, parent, textLength } of page.elements.slice(1).reverse()) {
    const length = hints[index] === 'body' || tag === 'main' ? textLength : lengths[index]!;
    lengths[parent!.index] = Math.max(lengths[parent!.index]!, length);
  }
  return lengths;
}

/**
 * How far text in each element is believed to be the article's. Layouts have names such as `sidebar-right`,
 * so a wrapper of the headline, or of little else than a marked body, is not doubted.
 */
function trustByElement(layout: Layout, headline?: Element): Float64Array {
  const { page, hints } = layout;
  const marked = markedLengths(layout);
  const trust = new Float64Array(page.elements.length).fill(1);
  for (const element of page.elements.slice(1)) {
    const hint = hints[element.index];
    const inherited = trust[element.parent!.index]!;
    const isWrapper =
      (headline !== undefined && contains(element, headline) && !isHeading(element)) ||
      marked[element.index]! > 0.4 * element.textLength;
    trust[element.index] = hint && !isWrapper ? Math.max(MIN_TRUST, inherited * DISCOUNTS[hint]) : inherited;
  }
  return trust;
}

/** For each element, the nearest one at or above it that groups paragraphs, passing over mere wrappers. */
function groupingElements({ page, blocks }: Layout): Element[] {
  const counts = new Uint32Array(page.elements.length);
  for (const { owner } of blocks) counts[owner.index]!++;
  for (const element of page.elements.slice(1).reverse())
    counts[element.parent!.index]! += counts[element.index]!;
  const groups: Element[] = [];
  for (const element of page.elements) {
    const isGroup = !element.parent || (counts[element.index]! > 1 && !TEXT_TAGS.has(element.tag));
    groups.push(isGroup ? element : groups[element.parent!.index]!);
  }
  return groups;
}

const styleOf = (element: Element) =>
  `${element.tag}.${element.attributes.class?.trim().split(/\s+/, 1)[0] ?? ''}`;

interface Candidate {
  element: Element;
  weight: number;
  hasLead: boolean;
  /** The weight of its trusted `p` elements, by their class. */
  paragraphs: Map<string, number>;
  /** The weight of the prose between the headline and this element. */
  proseBefore: number;
}

function candidatesOf(layout: Layout, { headline, description = '' }: Landmarks): Candidate[] {
  const trust = trustByElement(layout, headline);
  const groups = groupingElements(layout);
  const lead = comparable(description.slice(0, 200)).slice(0, 60);
  const leadWord = /\b[a-z]{5,}\b/.exec(description.slice(0, 60))?.[0] ?? '';
  const isLead = ({ text }: Block) =>
    lead.length >= MIN_DESCRIPTION_MATCH &&
    text.includes(leadWord) &&
    comparable(text.slice(0, 400)).includes(lead);
  const candidates = new Map<Element, Candidate>();
  const seen = new Set<string>();
  let proseSinceHeadline = 0;
  const headlineAt = layout.blocks.findIndex(({ owner }) => owner.index >= (headline?.index ?? 0));
  const commentsAt = startOfComments(layout.blocks, Math.max(0, headlineAt));
  for (const [at, block] of layout.blocks.entries()) {
    const isBeforeHeadline = at < headlineAt;
    const position = at > commentsAt ? 0.2 : isBeforeHeadline ? 0.4 : 1;
    const weight =
      proseWeight(block) * trust[block.owner.index]! * position * (seen.has(block.text) ? 0.5 : 1);
    if (!weight) continue;
    seen.add(block.text);

    const element = groups[block.owner.index]!;
    const candidate = candidates.get(element) ?? {
      element,
      weight: 0,
      hasLead: false,
      paragraphs: new Map<string, number>(),
      proseBefore: proseSinceHeadline,
    };
    if (headline && !isBeforeHeadline) proseSinceHeadline += weight;
    candidates.set(element, candidate);
    candidate.weight += weight;
    const { tag, attributes, index } = block.owner;
    const style = attributes.class ?? '';
    if (tag === 'p' && trust[index] === 1)
      candidate.paragraphs.set(style, weight + (candidate.paragraphs.get(style) ?? 0));
    candidate.hasLead ||= isLead(block);
  }
  return [...candidates.values()];
}

/** The element's nearest ancestors, itself first, not counting those that only wrap it. */
function surroundings(element: Element, count: number): Element[] {
  const found = [element];
  for (let above = element.parent; above && found.length <= count; above = above.parent) {
    if (above.textLength > found.at(-1)!.textLength) found.push(above);
  }
  return found;
}

function merit(
  { element, weight, hasLead, proseBefore }: Candidate,
  { hints }: Layout,
  headline?: Element,
): number {
  const isNamedBody = [element, element.parent, element.parent?.parent].some(
    (at) => at && hints[at.index] === 'body',
  );
  const isNearHeadline =
    headline && surroundings(element, 2).some((at) => at.parent && contains(at, headline));
  // An article starts soon after its headline; what starts after much other prose is another story.
  const promptness = 1 / (1 + Math.min(2, proseBefore / 1000));
  return weight * promptness * (isNamedBody ? 2 : 1) * (hasLead ? 2 : 1) * (isNearHeadline ? 1.5 : 1);
}

/** Articles are often cut into sections of one style, with advertisements between. This climbs to hold them all. */
function widen(core: Candidate, candidates: Candidate[], headline?: Element): Element {
  const story = headline && nearest(headline, ({ tag }) => tag === 'article');
  let container = core.element;
  let held = candidates.reduce(
    (sum, { element, weight }) => sum + (contains(container, element) ? weight : 0),
    0,
  );
  const style = styleOf(core.element);
  const [[paragraphStyle] = ['']] = [...core.paragraphs].sort((a, b) => b[1] - a[1]);
  for (const above of surroundings(core.element, 5).slice(1)) {
    if (container.tag === 'article' && container.parent?.tag !== 'article') break;
    const added = candidates.filter(
      ({ element }) => contains(above, element) && !contains(container, element),
    );
    const total = added.reduce((sum, { weight }) => sum + weight, 0);
    const isAlike = ({ element }: Candidate) =>
      styleOf(element) === style && (!style.endsWith('.') || element.parent === core.element.parent);
    const alike = added.filter(isAlike).reduce((sum, { weight }) => sum + weight, 0);
    const direct = added.find(({ element }) => element === above)?.weight ?? 0;
    // Inside the story's own element, paragraphs of one style belong together however they are wrapped.
    const isOwn = story !== undefined && contains(story, above);
    const kindred = added.reduce((sum, { paragraphs }) => sum + (paragraphs.get(paragraphStyle) ?? 0), 0);
    const goesOn =
      isOwn &&
      kindred > (paragraphStyle ? 0.04 : 0.3) * held &&
      kindred > (paragraphStyle ? 0.3 : 0.7) * total;
    if ((alike > 0.04 * held && alike > 0.4 * total) || direct > 0.25 * held || goesOn) {
      container = above;
      held += total;
    }
    if (above.tag === 'article') break;
  }
  return container;
}

const MAX_WRAPPERS = 12;
const MIN_LONE_WEIGHT = 20;

/** A paragraph's style, and the tags that wrap it up to `top`. Their classes may be made up anew for each section. */
function wrappingOf({ hints }: Layout, paragraph: Element, top: Element): string | undefined {
  // Small print is not the story.
  const parts = [styleOf(paragraph), paragraph.attributes.style?.includes('font-size')];
  for (let at = paragraph; at !== top; at = at.parent!) {
    if (parts.push(`${at.tag} ${hints[at.index]}`) > MAX_WRAPPERS) return undefined;
  }
  return parts.join();
}

/**
 * A picture or an advert may leave one paragraph alone in a section, however long the story is. It belongs to the story if
 * it is wrapped just as the others are.
 */
function loneParagraphs(layout: Layout, container: Element, headline?: Element): Block[] {
  const story = headline && storyAround(headline);
  const prose = layout.blocks.filter(
    (block) => endsSentence(block.text) && proseWeight(block) > MIN_LONE_WEIGHT,
  );
  const inside = prose.filter(({ owner }) => contains(container, owner));
  const found = new Set<Block>();
  let below = container;
  for (const above of surroundings(container, 3).slice(1)) {
    if (!story || !contains(story, above)) break;
    const wrappings = new Set(inside.slice(0, 50).map(({ owner }) => wrappingOf(layout, owner, above)));
    for (const block of prose) {
      const { owner } = block;
      if (!contains(above, owner) || contains(below, owner) || owner.index < headline.index) continue;
      const wrapping = wrappingOf(layout, owner, above);
      if (wrapping !== undefined && wrappings.has(wrapping)) found.add(block);
    }
    below = above;
  }
  return [...found];
}

const SHORTLIST = 20;

/** The smallest element that holds the article's text. */
export function findContainer(layout: Layout, landmarks: Landmarks): Element {
  const candidates = candidatesOf(layout, landmarks).sort((a, b) => b.weight - a.weight);
  const [best] = candidates
    .slice(0, SHORTLIST)
    .map((candidate) => ({ candidate, merit: merit(candidate, layout, landmarks.headline) }))
    .sort((a, b) => b.merit - a.merit);
  if (!best) return layout.page.root;
  const container = widen(best.candidate, candidates, landmarks.headline);
  const lone = loneParagraphs(layout, container, landmarks.headline);
  return nearest(container, (above) => lone.every(({ owner }) => contains(above, owner))) ?? container;
}
