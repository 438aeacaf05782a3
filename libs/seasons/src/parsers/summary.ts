import type { Address, JsonView } from '@sluice/seasons/espn';
import {
  type Athlete,
  type AthleteSeason,
  type Competitor,
  type Contest,
  GAME_TABLES,
  type LineScore,
  type RosterEntry,
  type Row,
} from '@sluice/seasons/tables';
import { oddsRows, winProbabilityRows } from './forecasts.js';
import { rankOf, statusColumns } from './events.js';
import { gameOf } from './games.js';
import { type Parser, realId, required, type RowsByTable } from './projection.js';
import { siteGame } from './scoreboard.js';
import { groupRows } from './summary-groups.js';

// One game from the site API. The records in its `standings`, and a game's records before it starts, are today's.

function boxScoreRows(
  { sport, ids }: Address,
  boxScore: JsonView,
  seasonYear: number,
  teamIds: unknown[],
): RowsByTable {
  const game = gameOf(sport);
  const sidesIn = (part: string) =>
    boxScore
      .list(part)
      .map((side) => ({ side, ofSide: { contestId: ids.event, teamId: realId(side.at('team')) } }))
      .filter(({ ofSide }) => teamIds.includes(ofSide.teamId));
  const lines = sidesIn('players')
    .flatMap(({ side, ofSide }) =>
      side.list('statistics').flatMap((table) =>
        table.list('athletes').map((line) => ({
          table,
          line,
          athlete: line.at('athlete'),
          key: { ...ofSide, athleteId: realId(line.at('athlete')) },
        })),
      ),
    )
    .filter(({ key }) => key.athleteId);
  const played = lines.filter(({ line }) => !line.flag('didNotPlay'));
  return {
    team_game_statistics: sidesIn('teams').flatMap(({ side, ofSide }) =>
      side
        .list('statistics')
        .flatMap(game.teamStatistics)
        .map((statistic) => ({ ...ofSide, ...statistic })),
    ),
    player_game_statistics: played.flatMap(({ table, line, key }) =>
      game.playerStatistics(table, line).map((statistic) => Object.assign(statistic, key)),
    ),
    roster_entries: lines.map(({ line, athlete, key }): Row<RosterEntry> => ({
      ...key,
      displayName: athlete.text('displayName'),
      jersey: athlete.text('jersey'),
      positionId: line.key('position', 'id'),
      isStarter: line.flag('starter'),
      didNotPlay: line.flag('didNotPlay') ?? false,
    })),
    athletes: lines.map(({ athlete, key }): Row<Athlete> => ({
      id: key.athleteId,
      displayName: athlete.text('displayName'),
      firstName: athlete.text('firstName'),
      lastName: athlete.text('lastName'),
      asOfSeason: seasonYear,
    })),
    athlete_seasons: lines.map(({ athlete, key }): Row<AthleteSeason> => ({
      seasonYear,
      athleteId: key.athleteId,
      teamId: key.teamId,
      jersey: athlete.text('jersey'),
      position: athlete.text('position', 'abbreviation'),
    })),
  };
}

function playByPlayRows(
  own: Address,
  summary: JsonView,
  { homeTeamId, seasonTypeId }: Row<Contest>,
  boxScore: RowsByTable,
): RowsByTable {
  // While a game is live, the current drive repeats the last of the previous ones.
  const listed = [...summary.list('drives', 'previous'), summary.at('drives', 'current')];
  const drives = [
    ...new Map(listed.filter((drive) => drive.key('id')).map((drive) => [drive.key('id'), drive])).values(),
  ];
  const inDrives = listed.flatMap((drive) =>
    drive.list('plays').map((play) => ({ play, driveId: drive.key('id') })),
  );
  const all = inDrives.length > 0 ? inDrives : summary.list('plays').map((play) => ({ play, driveId: null }));
  const rows = gameOf(own.sport).readPlays({ own, plays: all, drives, homeTeamId, seasonTypeId, boxScore });
  const repeats = new Set(all.map(({ play }) => play.key('id')));
  for (const { id } of rows.plays) repeats.delete(id!);
  return {
    ...rows,
    win_probabilities: winProbabilityRows(own, summary.list('winprobability')).filter(
      ({ playId }) => !repeats.has(playId!),
    ),
  };
}

export const parseSummary: Parser = (summary, own) => {
  const header = summary.at('header');
  const contestId = own.ids.event!;
  const competition = required(header.list('competitions')[0], 'competition');
  const seasonYear = required(header.integer('season', 'year'), 'season');
  const { sides, contest, teams, venues } = siteGame(
    header,
    competition,
    summary.at('gameInfo', 'venue'),
    contestId,
    seasonYear,
  );
  const known = sides.filter(({ teamId }) => teamId);
  const status = statusColumns(competition.at('status'));
  // Before a game, its box score holds the teams' averages for the season.
  const hasBegun = status.isCompleted || status.state === 'in';
  const lineScores = known
    .flatMap(({ competitor, teamId }) =>
      competitor.list('linescores').map((line, index): Row<LineScore> => ({
        contestId,
        teamId,
        period: index + 1,
        score: line.integer('value') ?? line.integer('displayValue'),
      })),
    )
    .filter(({ score }) => hasBegun && score !== null);
  const teamIds = teams.map(({ id }) => id);
  const boxScore = hasBegun ? boxScoreRows(own, summary.at('boxscore'), seasonYear, teamIds) : {};
  const periods = Math.max(0, ...known.map(({ competitor }) => competitor.list('linescores').length));
  return {
    seasonYear,
    summaryTime: contest.startTime ?? new Date(0).toISOString(),
    placeholders: { seasons: [{ year: seasonYear }] },
    rows: {
      venues,
      team_seasons: teams,
      contests: [{ ...contest, attendance: summary.integer('gameInfo', 'attendance') }],
      competitors: sides.map(({ competitor, homeAway, teamId }): Row<Competitor> => ({
        contestId,
        homeAway,
        seasonYear,
        teamId,
        rank: rankOf(competitor),
        reportedWinner: competitor.flag('winner'),
      })),
      line_scores: lineScores,
      odds: oddsRows(own, summary.list('pickcenter')),
      ...groupRows(summary, own.sport, seasonYear, teams),
      ...boxScore,
      ...playByPlayRows(own, summary, contest, boxScore),
    },
    replaces: Object.fromEntries(GAME_TABLES.map((table) => [table, { contestId }])),
    status: { id: contestId, ...status, period: status.period ?? periods },
    scores: known.map(({ competitor, teamId }) => ({
      contestId,
      teamId,
      reportedScore: competitor.integer('score'),
    })),
  };
};
