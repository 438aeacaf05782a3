import type { Sql } from '@sluice/platform/database';
import { LEAGUES, seasonEnd } from '@sluice/seasons/espn';
import { entriesOfType, type LedgerEntry, type SourcingRun } from '@sluice/seasons/runs';
import { Contest } from '@sluice/seasons/tables';
import { type ListedTeam, listedTeams } from './coverage-store.js';

/** Whether a season has all its games. The scoreboards list them, and where they are in doubt, the teams' schedules decide. */
export interface Coverage {
  teams: ListedTeam[];
  scoreboards: LedgerEntry[];
  schedules: LedgerEntry[];
  /** Where the games do not fit the season's calendar or its teams. */
  doubts: { check: 'calendar' | 'teams'; detail: string }[];
  /** True when there are games, and most schedules list some. */
  isConfirmed: boolean;
  /** The lists to ask ESPN for again, if the doubts stand. */
  suspects: LedgerEntry[];
}

const isSuspect = ({ state, cause }: LedgerEntry) => cause === 'doubtful' || state === 'unavailable';

/** The days of a month that ESPN refuses are read in its place, and are judged by themselves. */
export const isReplacedMonth = ({ state, uri }: LedgerEntry) =>
  state === 'unavailable' && /dates=\d{6}(&|$)/.test(uri);

/** Those with under half as many games as the middle team. They come sorted by their games. */
function teamsShortOfGames(teams: ListedTeam[]): ListedTeam[] {
  const usual = teams[Math.floor(teams.length / 2)]?.games ?? 0;
  return teams.filter(({ games }) => games === 0 || games < usual / 2);
}

export async function findCoverage(sql: Sql, run: SourcingRun, now: Date): Promise<Coverage> {
  const { id, sport } = run;
  const seasonYear = run.seasonYear!;
  const isOver = now > seasonEnd(LEAGUES[sport], seasonYear);
  const teams = await listedTeams(sql, run);
  const scoreboards = await entriesOfType(sql, id, 'Scoreboard');
  const schedules = await entriesOfType(sql, id, 'TeamSchedule');
  const hasGames = await sql.manager.existsBy(Contest, { sport, seasonYear });

  const doubts: Coverage['doubts'] = [];
  const doubtful = scoreboards.filter((entry) => isSuspect(entry) && !isReplacedMonth(entry));
  const short = isOver ? teamsShortOfGames(teams) : [];
  if (isOver && !hasGames)
    doubts.push({ check: 'calendar', detail: 'The season is over, and ESPN gives no games for it.' });
  else if (doubtful.length > 0)
    doubts.push({
      check: 'calendar',
      detail: `Scoreboards are missing, empty or cut short: ${doubtful.length} of ${scoreboards.length}.`,
    });
  if (hasGames && short.length > 0)
    doubts.push({
      check: 'teams',
      detail: `Teams have few games or none: ${short.length} of ${teams.length}.`,
    });

  const withGames = schedules.filter(({ state, cause }) => state === 'processed' && cause === null);
  const suspectScoreboards = hasGames && doubtful.length > 0 ? doubtful : scoreboards;
  return {
    teams,
    scoreboards,
    schedules,
    doubts,
    isConfirmed: hasGames && withGames.length > schedules.length / 2,
    suspects: [...suspectScoreboards, ...schedules.filter(isSuspect)],
  };
}
