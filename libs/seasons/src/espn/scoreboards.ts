import type { Scope, Sport } from '@sluice/contracts';
import { type Address, scoreboardAddress, type ScoreboardQuery } from './addresses.js';
import { calendarWeeks, dayAt, daysBetween, gameDays, OFF_SEASON } from './calendar.js';
import type { JsonView } from './json-view.js';
import { type League, LEAGUES, seasonEnd } from './leagues/index.js';

/** The most games that a scoreboard can be asked for. One with this many may have left some out, with no warning. */
export const SCOREBOARD_LIMIT = 500;
/** What ESPN gives when it ignores the limit. */
const DEFAULT_LIMIT = 25;

const LOWER_DIVISIONS = '35';
/** For a scoreboard without a calendar: the most weeks that the regular season and the postseason have had. */
const MOST_WEEKS = { '2': 18, '3': 5 };

const queryOf = ({ uri }: Address): ScoreboardQuery => Object.fromEntries(new URL(uri).searchParams);

function groupsOf({ divisions }: League, scope: Scope): (string | undefined)[] {
  if (!divisions) return [undefined];
  return scope === 'All' ? [...Object.values(divisions), LOWER_DIVISIONS] : [divisions[scope]];
}

function firstQueries(league: League, year: number, scope: Scope): ScoreboardQuery[] {
  const { scoreboards, months } = league;
  switch (scoreboards.by) {
    case 'week':
      return groupsOf(league, scope).map((groups) => ({
        dates: String(year),
        seasontype: '2',
        week: '1',
        groups,
      }));
    case 'month':
      return Array.from({ length: scoreboards.months }, (_, offset) => ({
        dates: dayAt(Date.UTC(year, months.opens + offset)).slice(0, 6),
      }));
    case 'day':
      return scoreboards.spans.flatMap(({ groups, firstDay, lastDay }) => {
        const days = daysBetween(
          Date.UTC(year, months.opens, 1 + firstDay),
          Date.UTC(year, months.opens, 1 + lastDay),
        );
        return days.flatMap((dates) => groups.map((group) => ({ dates, groups: group })));
      });
  }
}

/** Where the listing of a season's games starts. In football that is the first week, whose calendar names the rest. */
export function firstScoreboards(sport: Sport, year: number, scope: Scope): Address[] {
  return firstQueries(LEAGUES[sport], year, scope).map((query) => scoreboardAddress(sport, query));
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

/** The days that a scoreboard is for. Only its calendar knows a week's. */
function daysOf(own: Address, scoreboard?: JsonView): string[] {
  const { dates = '', seasontype, week } = queryOf(own);
  if (dates.length === 8) return [dates];
  if (dates.length === 6) {
    const year = Number(dates.slice(0, 4));
    const month = Number(dates.slice(4));
    return daysBetween(Date.UTC(year, month - 1), Date.UTC(year, month, 0));
  }
  const weeks = scoreboard ? calendarWeeks(scoreboard) : [];
  return weeks.find((each) => each.seasontype === seasontype && each.week === week)?.days ?? [];
}

/** The scoreboards to read in place of a week's or a month's. A day's has none. */
export function dailyScoreboards(own: Address, days = daysOf(own)): Address[] {
  const { dates, groups } = queryOf(own);
  return days
    .filter((day) => day !== dates)
    .map((day) => scoreboardAddress(own.sport, { dates: day, groups }));
}

export interface ScoreboardVerdict {
  /** What to read as well, since this one may lack games. */
  days: Address[];
  /** Why the season's games need a second source. */
  doubt?: string;
}

function judgeEmpty(own: Address, scoreboard: JsonView, now: Date): ScoreboardVerdict {
  const { seasontype, groups } = queryOf(own);
  const { topGroup } = LEAGUES[own.sport];
  const isTournament = topGroup !== undefined && groups !== topGroup;
  if (seasontype === OFF_SEASON || isTournament) return { days: [] };
  const calendar = gameDays(scoreboard);
  const today = dayAt(now.getTime());
  const expected = daysOf(own, scoreboard).filter((day) => day < today && (calendar?.includes(day) ?? true));
  if (expected.length > 0)
    return {
      days: dailyScoreboards(own, expected),
      doubt: 'It lists no games, though the calendar has days for some.',
    };
  const isOver = own.seasonYear !== null && now > seasonEnd(LEAGUES[own.sport], own.seasonYear);
  return { days: [], doubt: isOver && !calendar ? 'It lists no games, and has no calendar.' : undefined };
}

/** On a bad day ESPN answers with no games, or with only the first, and says nothing. */
export function judgeScoreboard(own: Address, scoreboard: JsonView, now: Date): ScoreboardVerdict {
  const { length } = scoreboard.list('events');
  if (length === 0) return judgeEmpty(own, scoreboard, now);
  if (length !== DEFAULT_LIMIT && length < SCOREBOARD_LIMIT) return { days: [] };
  const days = dailyScoreboards(own, daysOf(own, scoreboard));
  return {
    days,
    doubt: days.length > 0 ? undefined : `It lists ${length} games, which is where ESPN cuts a list.`,
  };
}
