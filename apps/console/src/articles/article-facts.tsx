import type { ArticleSummary } from '@sluice/contracts';
import type { Json } from '../data/api.js';
import type { Params } from '../data/route.js';
import { Badge } from '../parts/basics.js';

/** The console's days are the outlets' own, unless a link says otherwise. */
export const withOutletDays = (filters: Params): Params => ({ days: 'outlet', ...filters });

export function Byline({ sourceName, source, authors, publishedAt, publishedOn }: Json<ArticleSummary>) {
  // The same day as the filters use, whatever the reader's own zone.
  const day = publishedOn ?? publishedAt?.slice(0, 10);
  const date = day
    ? new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' })
    : 'undated';
  return <span>{[sourceName ?? source, authors.join(', '), date].filter(Boolean).join(' · ')}</span>;
}

export function ArticleBadges(article: Json<ArticleSummary>) {
  const marks = {
    Wire: article.isWire,
    Reprint: article.originality === 'reprint',
    Local: article.locality === 'local',
    Opinion: article.isOpinion,
    Obituary: article.isObituary,
    Duplicate: article.duplicateOf,
  };
  return (
    <span class="actions">
      {article.primaryLabel && <Badge tone="busy">{article.primaryLabel}</Badge>}
      {Object.entries(marks).map(([mark, holds]) => Boolean(holds) && <Badge>{mark}</Badge>)}
      {article.setAside && <Badge tone="bad">Set aside</Badge>}
    </span>
  );
}
