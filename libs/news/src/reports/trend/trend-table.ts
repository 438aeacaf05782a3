import type { Trend, TrendQuery, TrendRow } from '@sluice/contracts';
import { snakeCase } from '@sluice/platform/database';
import { exportTable } from '@sluice/platform/files';
import type { Readable } from 'node:stream';

const COUNTED = { stories: 'int4', allStories: 'int4', share: 'float8' };
const BY_PERIOD = { period: 'date', from: 'date', to: 'date', ...COUNTED, collection: 'text' };

const COLUMNS: Record<TrendQuery['by'], Record<string, string>> = {
  day: BY_PERIOD,
  week: BY_PERIOD,
  month: BY_PERIOD,
  outlet: { source: 'text', outlet: 'text', ...COUNTED, collection: 'text' },
  county: { countyFips: 'text', county: 'text', state: 'text', ...COUNTED },
  term: { term: 'text', kind: 'text', share: 'float8', otherShare: 'float8' },
  reprint: {
    storyId: 'int8',
    title: 'text',
    outlets: 'int4',
    firstOutlet: 'text',
    firstPublishedOn: 'date',
    originName: 'text',
  },
};

function rowsOf(trend: Trend, by: TrendQuery['by'], search: number): object[] {
  if (by === 'term') return trend.searches[search]!.terms;
  if (by === 'reprint') return trend.searches[search]!.reprinted;
  const rows: TrendRow[] = by === 'outlet' ? trend.outlets : by === 'county' ? trend.counties : trend.periods;
  return rows.map((row) => ({ ...row, allStories: row.stories, ...row.matches[search] }));
}

/** One view in long form: its rows once for each search. */
export function trendFile(
  trend: Trend,
  by: TrendQuery['by'],
  format: Exclude<TrendQuery['format'], 'json'>,
): Readable {
  const types = Object.entries({ search: 'text', ...COLUMNS[by] });
  const rows = trend.searches.flatMap(({ query }, search) =>
    rowsOf(trend, by, search).map((row) => ({ ...row, search: query })),
  );
  return exportTable(format, {
    columns: types.map(([field, type]) => ({ name: snakeCase(field), type })),
    pages: [
      rows.map((row) =>
        Object.fromEntries(types.map(([field]) => [snakeCase(field), Reflect.get(row, field)])),
      ),
    ],
  });
}
