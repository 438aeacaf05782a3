import type { ArticleSummary } from '@sluice/news/corpus';
import type { Json } from '../data/api.js';
import { Badge } from '../parts/basics.js';

export function Byline({ sourceName, source, authors, publishedAt }: Json<ArticleSummary>) {
  const date = publishedAt && new Date(publishedAt).toLocaleDateString(undefined, { dateStyle: 'medium' });
  return <span>{[sourceName ?? source, authors.join(', '), date].filter(Boolean).join(' · ')}</span>;
}

export function ArticleBadges(article: Json<ArticleSummary>) {
  const marks = {
    Wire: article.isWire,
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
