import type { Scope, Sport } from '@sluice/contracts';
import { type Address, scoreboardAddress, type ScoreboardQuery } from './addresses.js';
import type { JsonView } from './json-view.js';
import { LEAGUES } from './leagues/index.js';

/** Asked for more, ESPN gives 25 games. A page with this many may have left some out, with no warning. */
export const SCOREBOARD_LIMIT = 500;

const DAY_MS = 86_400_000;
const LOWER_DIVISIONS = '35';
const PLAYED_TYPES = ['1', '2', '3'];
/** For a scoreboard without a calendar: the most weeks that the regular season and the postseason have had. */
const MOST_WEEKS = { '2': 18, '3': 5 };

const queryOf = ({ uri }: Address): ScoreboardQuery => Object.fromEntries(new URL(uri).searchParams);
const digitsOf = (timeMs: number, length: number) =>
  new Date(timeMs).toISOString().replaceAll('-', '').slice(0, length);

/** Where the listing of a season's games starts: each of its months, or the first week, whose calendar names the rest. */
export function firstScoreboards(sport: Sport, year: number, scope: Scope): Address[] {
  const { scoreboardMonths, months, divisions } = LEAGUES[sport];
  if (scoreboardMonths) {
    return Array.from({ length: scoreboardMonths }, (_, offset) =>
      scoreboardAddress(sport, { dates: digitsOf(Date.UTC(year, months.opens + offset), 6) }),
    );
  }
  const groups = !divisions
    ? [undefined]
    : scope === 'All'
      ? [...Object.values(divisions), LOWER_DIVISIONS]
      : [divisions[scope]];
  return groups.map((group) =>
    scoreboardAddress(sport, { dates: String(year), seasontype: '2', week: '1', groups: group }),
  );
}

function calendarWeeks(scoreboard: JsonView) {
  const types = scoreboard.list('leagues')[0]?.list('calendar') ?? [];
  return types
    .filter((type) => PLAYED_TYPES.includes(type.text('value') ?? ''))
    .flatMap((type) =>
      type
        .list('entries')
        .map((entry) => ({ seasontype: type.text('value')!, week: entry.text('value') ?? '', entry })),
    )
    .filter(({ week }) => /^\d{1,4}$/.test(week));
}

/** The scoreboards of the season's weeks, given that of one. */
export function weeklyScoreboards(own: Address, scoreboard: JsonView): Address[] {
  if (!queryOf(own).week) return [];
  const listed = calendarWeeks(scoreboard);
  const usual = Object.entries(MOST_WEEKS).flatMap(([seasontype, length]) =>
    Array.from({ length }, (_, index) => ({ seasontype, week: String(index + 1) })),
  );
  return (listed.length > 0 ? listed : usual).map(({ seasontype, week }) =>
    scoreboardAddress(own.sport, { ...queryOf(own), seasontype, week }),
  );
}

/** The scoreboards of the days of a week or a month, to read in place of a full page. */
export function dailyScoreboards(own: Address, scoreboard: JsonView): Address[] {
  const { dates = '', seasontype, week, groups } = queryOf(own);
  const [year, month] = [Number(dates.slice(0, 4)), Number(dates.slice(4))];
  const entry = calendarWeeks(scoreboard).find(
    (each) => each.seasontype === seasontype && each.week === week,
  )?.entry;
  const [from, to] =
    dates.length === 6
      ? [Date.UTC(year, month - 1), Date.UTC(year, month, 0)]
      : [Date.parse(entry?.instant('startDate') ?? ''), Date.parse(entry?.instant('endDate') ?? '')];
  const length = Math.min(366, Math.ceil((to - from) / DAY_MS) + 1) || 0;
  return Array.from({ length }, (_, day) =>
    scoreboardAddress(own.sport, { dates: digitsOf(from + day * DAY_MS, 8), groups }),
  );
}
