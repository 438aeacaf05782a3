import { type Block, isHeading } from '../body/blocks.js';
import { comparable, endsSentence, proseWeight } from '../body/prose.js';
import { contains, type Element, nearest } from '../html/element.js';
import { typesOf } from '../metadata/declarations.js';
import { type Evidence, MAX_NOTICE_PAGE, MAX_TEASER, MIN_ARTICLE, MIN_DECLARED_ARTICLE } from './evidence.js';

const LISTING_TYPE = /^(?:CollectionPage|SearchResultsPage|ProfilePage|ContactPage|AboutPage)$/;

const MIN_TEASERS = 3;
const TEASER_REACH = 3;

function isStoryLink({ linkShare, text, owner }: Block): boolean {
  return linkShare > 0.8 && (isHeading(owner) || (text.length > 25 && !/^(?:https?:|www\.)\S+$/.test(text)));
}

/** On a section front, each piece of prose follows the linked headline of another story. */
function teasersOf({ layout, container }: Evidence): Set<Block> {
  const area = container.parent ?? container;
  const teasers = new Set<Block>();
  let sinceLink = Infinity;
  for (const block of layout.blocks) {
    sinceLink = isStoryLink(block) ? 0 : sinceLink + 1;
    const isTeaser = sinceLink > 0 && sinceLink <= TEASER_REACH && block.text.length >= 40;
    if (!isTeaser || !contains(area, block.owner)) continue;
    teasers.add(block);
    sinceLink = Infinity;
  }
  return teasers;
}

const MIN_POSTS = 2;

/** A section may print its posts whole. Then the text found has a linked headline of its own, as the next post has. */
function printsWholePosts({ layout, body, headline, title, wholeBlocks }: Evidence): boolean {
  const headlineOf = (block: Block) =>
    block.linkShare > 0.8 ? nearest(block.owner, isHeading, 2) : undefined;
  const own = layout.blocks
    .slice(0, layout.blocks.indexOf(body[0]!))
    .findLast(({ owner }) => nearest(owner, isHeading, 2));
  const heading = own && headlineOf(own);
  if (!heading || heading === headline || comparable(title ?? '').includes(comparable(own.text)))
    return false;
  const isAlike = (other?: Element) =>
    other?.tag === heading.tag && other.attributes.class === heading.attributes.class;
  const posts = wholeBlocks.filter(
    (block, at) =>
      isAlike(headlineOf(block)) &&
      wholeBlocks
        .slice(at + 1, at + 2 + TEASER_REACH)
        .some((next) => proseWeight(next) > MIN_DECLARED_ARTICLE),
  );
  return posts.length >= MIN_POSTS;
}

/** Why the page is a section front, an index or a form, if it is. */
export function listing(evidence: Evidence, length: number, isDeclared: boolean): string | undefined {
  const { layout, declarations, body, hasDate } = evidence;
  if (evidence.isCertain && length > 0) return undefined;
  if (length < (isDeclared || hasDate ? MIN_DECLARED_ARTICLE : MIN_ARTICLE))
    return 'the page has no running text';
  if (declarations.article && length > MAX_TEASER) return undefined;
  const type = declarations.nodes.flatMap(typesOf).find((name) => LISTING_TYPE.test(name));
  if (type && !declarations.article) return `the page declares itself a ${type}`;

  if (!declarations.article && printsWholePosts(evidence))
    return 'the page prints other stories whole, each under a link';

  const teasers = teasersOf(evidence);
  const teaserLength = body.reduce((sum, block) => sum + (teasers.has(block) ? block.text.length : 0), 0);
  // A story opens with its own prose, whatever links follow it.
  const opensAsStory = isDeclared && hasDate && body[0]!.text.length >= MIN_ARTICLE && !teasers.has(body[0]!);
  if (!opensAsStory && teasers.size >= MIN_TEASERS && teaserLength > length * (isDeclared ? 0.9 : 0.6)) {
    return 'the page lists teasers of other stories';
  }
  if (isDeclared) return undefined;
  if (length < MAX_TEASER && !body.some(({ text }) => endsSentence(text))) return 'the page has no sentences';
  const isSlight = !hasDate && length < MAX_NOTICE_PAGE && body.length < 2;
  return isSlight && layout.blocks.filter(isStoryLink).length >= 5 ? 'the page is mostly links' : undefined;
}
