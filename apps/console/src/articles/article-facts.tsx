import type { ArticleDetail, ArticleSummary } from '@sluice/contracts';
import type { Json } from '../data/api.js';
import { Badge } from '../parts/basics.js';

export function Byline({ sourceName, source, authors, publishedAt, publishedOn }: Json<ArticleSummary>) {
  // The same day as the filters use, whatever the reader's own zone.
  const day = publishedOn ?? publishedAt?.slice(0, 10);
  const date = day
    ? new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' })
    : 'undated';
  return <span>{[sourceName ?? source, authors.join(', '), date].filter(Boolean).join(' · ')}</span>;
}

export function ArticleBadges(article: Json<ArticleSummary & Partial<ArticleDetail>>) {
  const marks = {
    Wire: article.isWire,
    Reprint: article.originality === 'reprint',
    Local: article.locality === 'local',
    Opinion: article.isOpinion,
    Obituary: article.isObituary,
    'Press release': article.isPressRelease,
    Notice: article.isNotice,
    Duplicate: article.duplicateOf,
  };
  const labels = [
    article.datasetLabel ?? article.primaryLabel,
    ...Object.values(article.datasetLabels ?? {}),
  ];
  return (
    <span class="actions">
      {[...new Set(labels)].map((label) => label && <Badge tone="busy">{label}</Badge>)}
      {Object.entries(marks).map(([mark, holds]) => Boolean(holds) && <Badge>{mark}</Badge>)}
      {article.setAside && <Badge tone="bad">Set aside</Badge>}
    </span>
  );
}
