import type { JsonView } from '@sluice/seasons/espn';
import type { Row, TeamGameStatistic } from '@sluice/seasons/tables';

// A summary's box score shows statistics as text, some in pairs. They are stored under the core API's categories and names.

export type Statistic = Pick<Row<TeamGameStatistic>, 'category' | 'name' | 'value' | 'displayValue'>;

function valueOf(text: string): number | null {
  const clock = /^(\d+):(\d\d)$/.exec(text);
  const value = clock ? 60 * Number(clock[1]) + Number(clock[2]) : Number(text.replaceAll(',', '') || NaN);
  return Number.isFinite(value) ? value : null;
}

/** "completions/passingAttempts" with "27/36" is two statistics. One shown as "--" is none. */
export function split(
  key: string | null,
  shown: string | null,
  categoryOf: (name: string) => string,
): Statistic[] {
  const names = key?.split(/[-/.]/) ?? [];
  const pair = /^(-?\d+)[-/.](-?\d+)$/.exec(shown ?? '')?.slice(1);
  const texts = names.length > 1 ? (pair ?? []) : [shown ?? ''];
  return names
    .map((name, index): Statistic => ({
      category: categoryOf(name),
      name,
      value: valueOf(texts[index] ?? ''),
      displayValue: texts[index],
    }))
    .filter(({ name, value }) => name && value !== null);
}

/** The title of a table of players' lines, such as `passing`. */
export const titleOf = (table: JsonView) => table.key('name') ?? table.key('type') ?? 'general';

/** A player's line, whose figures are in the order of its table's keys. */
export function lineStatistics(
  table: JsonView,
  line: JsonView,
  categoryOf: (name: string) => string,
): Statistic[] {
  const shown = line.list('stats');
  return table
    .list('keys')
    .flatMap((key, index) => split(key.key(), shown[index]?.text() ?? null, categoryOf));
}
