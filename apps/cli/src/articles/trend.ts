import {
  type Attention,
  parseRequest,
  type Trend,
  TREND_FORMATS,
  TrendQuery,
  type TrendRow,
  type TrendSearch,
} from '@sluice/contracts';
import { buildTrend, percent, trendFile } from '@sluice/news/reports';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { fileFormatOf, showView, type ViewOptions } from './view-output.js';

const LISTED = { terms: 6, reprinted: 3 };

const attentionText = ({ stories, share }: Attention) =>
  share === null ? '-' : `${stories} (${(100 * share).toFixed(1)}%)`;

function tableOf(trend: Trend, by: TrendQuery['by']): object[] {
  const { searches } = trend;
  const counts = ({ stories, matches }: TrendRow) => ({
    'all stories': stories,
    ...Object.fromEntries(
      searches.map(({ query }, search) => [`${search + 1}. ${query}`, attentionText(matches[search]!)]),
    ),
  });
  switch (by) {
    case 'outlet':
      return trend.outlets.map((row) => ({ outlet: row.outlet, ...counts(row), collection: row.collection }));
    case 'county':
      return trend.counties
        .filter(({ stories }) => stories > 0)
        .map((row) => ({ county: `${row.county}, ${row.state}`, ...counts(row) }));
    case 'term':
      return searches.flatMap(({ query, terms }) =>
        terms.map(({ term, kind, share, otherShare }) => ({
          search: query,
          term,
          kind,
          'in matches': percent(share),
          elsewhere: percent(otherShare),
        })),
      );
    case 'reprint':
      return searches.flatMap(({ query, reprinted }) =>
        reprinted.map((story) => ({
          search: query,
          story: story.title,
          outlets: story.outlets,
          'first in': story.firstOutlet,
          on: story.firstPublishedOn,
          from: story.originName,
        })),
      );
    default:
      return trend.periods.map((row) => ({ [by]: row.period, ...counts(row), collection: row.collection }));
  }
}

function describeSearch({ query, terms, reprinted, ...attention }: TrendSearch): string[] {
  const listed = ['word', 'name', 'place'].flatMap((kind) => {
    const first = terms.filter((term) => term.kind === kind).slice(0, LISTED.terms);
    return first.length > 0 ? `  ${kind}s: ${first.map(({ term }) => term).join(', ')}` : [];
  });
  const stories = reprinted
    .slice(0, LISTED.reprinted)
    .map(
      ({ title, outlets, firstOutlet }) =>
        `  in ${outlets} outlets: ${title ?? 'Untitled'}${firstOutlet ? ` (first in ${firstOutlet})` : ''}`,
    );
  return [
    `${query}: ${attention.stories > 0 ? attentionText(attention) : 'none'} of the stories`,
    ...listed,
    ...stories,
  ];
}

export async function trend(searches: string[], { json, output, ...options }: ViewOptions): Promise<void> {
  const format = fileFormatOf({ ...options, output }, TREND_FORMATS);
  const query = parseRequest(TrendQuery, { ...options, format, q: searches }, { valuesAreText: true });
  const built = await withDatabase((database) => buildTrend(database, query));
  const { stories, warnings } = built;
  await showView(
    { json, output, format },
    {
      json: built,
      table: () => textTable(tableOf(built, query.by)),
      file: query.format === 'json' ? undefined : trendFile(built, query.by, query.format),
      summary: [
        `${built.dataset}: ${stories} stories.`,
        ...built.searches.flatMap(describeSearch),
        ...warnings,
      ].join('\n'),
      outcome: { stories, searches: built.searches, warnings },
    },
  );
}
