import type { ReportQuery } from '@sluice/contracts';
import type { Figures, Report } from './report.js';

export const percent = (share: number | null) => (share === null ? '-' : `${Math.round(100 * share)}%`);

function summary(row: Omit<Figures, 'topics'>) {
  const { stories, collection, outlets, completeOutlets } = row;
  return {
    stories,
    collection:
      collection === 'partial' && outlets > 1 ? `partial (${completeOutlets} of ${outlets})` : collection,
    'of links': percent(row.collectedShare),
    original: percent(row.originalShare),
    local: percent(row.localShare),
    both: percent(row.originalLocalShare),
  };
}

function withTopics(row: Figures) {
  const leading = Object.entries(row.topics)
    .filter(([, { stories }]) => stories > 0)
    .sort((a, b) => b[1].stories - a[1].stories);
  return {
    ...summary(row),
    'leading topics': leading
      .slice(0, 2)
      .map(([topic, { share }]) => `${topic} ${percent(share)}`)
      .join(', '),
  };
}

/** A view's main columns, for people to read. The files have every column. */
export function reportTable(report: Report, by: ReportQuery['by']): Record<string, unknown>[] {
  switch (by) {
    case 'county':
      return report.county.map((row) => ({
        county: [row.county, row.state].filter(Boolean).join(', '),
        'stories about it': row.storiesAbout,
        outlets: row.outlets,
        ...withTopics(row),
      }));
    case 'outlet':
      return report.outlet.map((row) => ({
        outlet: row.outlet,
        county: row.county ?? 'not placed',
        bylines: row.bylines,
        ...withTopics(row),
        notes: [row.placeNote, ...row.gaps].filter(Boolean).join('; '),
      }));
    case 'topic':
      return report.topic.map((row) => ({ topic: row.topic, share: percent(row.share), ...summary(row) }));
    case 'week':
      return report.week.map((row) => ({ week: row.week, ...withTopics(row) }));
    case 'month':
      return report.month.map(({ source, searched, collection, ...row }) => ({
        ...row,
        'looked in': searched.join(', ') || collection,
      }));
    case 'author':
      return report.author.map(({ source, ...row }) => row);
  }
}
