import type { Element } from '../html/element.js';
import type { Block, Layout } from './blocks.js';
import { comparable } from './prose.js';

const MIN_LEAD_LENGTH = 25;
const KEY_LENGTH = 60;
/** The lead is in this much of an `articleBody`, and in so many blocks before the body. */
const OPENING_LENGTH = 3000;
const MAX_BLOCKS_BEFORE = 30;

const styleOf = ({ owner }: Block) => `${owner.tag}.${owner.attributes.class ?? ''}`;

/** The paragraphs between the headline and the body that the page's `articleBody` opens with. */
export function declaredLead(
  { blocks }: Layout,
  body: Block[],
  articleBody: unknown,
  headline?: Element,
): Block[] {
  if (typeof articleBody !== 'string' || !body[0] || !headline) return [];
  const opening = comparable(articleBody.slice(0, OPENING_LENGTH).replace(/<[^<>]*>/g, ''));
  const placeOf = ({ text }: Block) => opening.indexOf(comparable(text.slice(0, KEY_LENGTH)));
  const bodyStart = placeOf(body[0]);
  if (bodyStart <= 0) return [];
  const styles = new Set(body.map(styleOf));
  const at = blocks.indexOf(body[0]);
  const lead = blocks
    .slice(Math.max(0, at - MAX_BLOCKS_BEFORE), Math.max(0, at))
    .filter(
      (block) => block.owner.tag === 'p' && block.owner.index > headline.index && styles.has(styleOf(block)),
    )
    .filter(
      (block) => block.text.length >= MIN_LEAD_LENGTH && placeOf(block) >= 0 && placeOf(block) < bodyStart,
    );
  return [...new Map(lead.map((block) => [block.text, block])).values()];
}
