import type { Estimate, Estimates, Figures, Shares } from '@sluice/contracts';
import type { Report, ViewName } from './build-report.js';
import { percent } from './percent.js';

/** The corrected share with its interval, as "62% (55–69)", or else the share as counted. */
export const shareText = (counted: number | null, estimate?: Estimate | null) =>
  estimate
    ? `${percent(estimate.share)} (${Math.round(100 * estimate.low)}–${Math.round(100 * estimate.high)})`
    : percent(counted);

function summary(row: Shares, estimates?: Estimates | null) {
  const { stories, collection, outlets, completeOutlets } = row;
  return {
    stories,
    collection:
      collection === 'partial' && outlets > 1 ? `partial (${completeOutlets} of ${outlets})` : collection,
    'of links': percent(row.collectedShare),
    original: shareText(row.originalShare, estimates?.original),
    local: shareText(row.localShare, estimates?.local),
    both: shareText(row.originalLocalShare, estimates?.originalLocal),
    'not news': row.obituaries + row.opinion + row.pressReleases + row.notices,
  };
}

function withTopics(row: Figures) {
  const { estimates, coded, stories } = row;
  const shareOf = (topic: string) => estimates?.topics?.[topic]?.share ?? row.topics[topic]!.share ?? 0;
  const leading = Object.keys(row.topics)
    .filter(shareOf)
    .sort((a, b) => shareOf(b) - shareOf(a));
  const isTooFew = stories > 0 && !Object.values(estimates ?? {}).some(Boolean);
  return {
    ...summary(row, estimates),
    ...(estimates && { coded: isTooFew ? `${coded}, too few` : String(coded) }),
    'leading topics': leading
      .slice(0, 2)
      .map((topic) => `${topic} ${shareText(shareOf(topic), estimates?.topics?.[topic])}`)
      .join(', '),
  };
}

/** A view's main columns, for people to read. The files have every column. */
export function reportTable(report: Report, view: ViewName = report.view): Record<string, unknown>[] {
  switch (view) {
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
    case 'group':
      return report.group.map((row) => ({
        [`by ${report.by}`]: row.group ?? 'not given',
        outlets: row.outlets,
        ...withTopics(row),
      }));
    case 'topic':
      return report.topic.map((row) => ({
        topic: row.topic,
        share: shareText(row.share, row.estimate),
        ...summary(row),
      }));
    case 'week':
      return report.week.map((row) => ({ week: row.week, ...withTopics(row) }));
    case 'month':
      return report.month.map(({ source, searched, collection, ...row }) => ({
        ...row,
        'looked in': searched.join(', ') || collection,
      }));
    case 'author':
      return report.author.map(({ source, ...row }) => ({ ...row }));
  }
}

/** The stories that are shown apart from news, and the originals that rest on evidence. */
export function describeKinds({
  totals,
  includesNonNews,
}: Pick<Report, 'totals' | 'includesNonNews'>): string {
  const kinds = `Obituaries: ${totals.obituaries}; opinion: ${totals.opinion}; press releases: ${totals.pressReleases}; notices: ${totals.notices}.`;
  const treatment = `${totals.originalLocalNonNews} of these are original and local, and are ${includesNonNews ? 'counted as' : 'left out of'} original local news.`;
  return `${totals.originalWithEvidence} of ${totals.original} originals rest on evidence. ${kinds} ${treatment}`;
}
