import type { RowCollection } from '@sluice/contracts';
import { query } from '../data/api.js';
import type { Params } from '../data/route.js';
import { Badge, type Tone } from '../parts/basics.js';
import { count, words } from '../parts/format.js';

export const REFRESH_MS = 60_000;

export const articlesWith = (filters: Params) => `#/articles${query(filters)}`;

const TONES: Record<RowCollection, Tone> = {
  complete: 'good',
  partial: 'warn',
  'not collected': 'bad',
  unknown: 'plain',
  'no outlet': 'plain',
};

export function Collection({
  collection,
  completeOutlets,
  outlets = 1,
}: {
  collection: RowCollection;
  completeOutlets?: number;
  outlets?: number;
}) {
  const isMixed = collection === 'partial' && outlets > 1;
  return (
    <Badge tone={TONES[collection]}>
      {isMixed ? `Partial: ${completeOutlets} of ${outlets}` : words(collection)}
    </Badge>
  );
}

/** A count with a bar, which leads to its articles. */
export function Bar({
  name,
  stories,
  most,
  href,
}: {
  name: string;
  stories: number;
  most: number;
  href?: string;
}) {
  if (stories === 0) return <>0</>;
  const Tag = href ? 'a' : 'span';
  return (
    <Tag class="bar" href={href} aria-label={href && `${name}: ${stories} stories`}>
      <i style={{ width: `${(80 * stories) / most}%` }} /> {count(stories)}
    </Tag>
  );
}
