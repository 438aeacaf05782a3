import type { ArticleSummary } from '@sluice/news/corpus';
import type { Json } from '../data/api.js';
import { Badge } from '../parts/basics.js';

export function Byline({ sourceName, source, authors, publishedAt, publishedOn }: Json<ArticleSummary>) {
  const moment = publishedOn ? `${publishedOn}T12:00` : publishedAt;
  const date = moment && new Date(moment).toLocaleDateString(undefined, { dateStyle: 'medium' });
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
