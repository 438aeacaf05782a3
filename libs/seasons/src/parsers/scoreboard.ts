import {
  type Address,
  judgeScoreboard,
  type JsonView,
  summaryAddress,
  weeklyScoreboards,
} from '@sluice/seasons/espn';
import type { Contest, Row, TeamSeason, Venue } from '@sluice/seasons/tables';
import { sidesOf, statusColumns } from './events.js';
import { isRealId, type Parser, realId, required, venueColumns } from './projection.js';

/** A game as a scoreboard's event and a summary's header both give it. */
export function siteGame(
  event: JsonView,
  competition: JsonView,
  venue: JsonView,
  id: string,
  seasonYear: number,
) {
  const sides = sidesOf(competition);
  const sideAt = (homeAway: string) => sides.find((side) => side.homeAway === homeAway);
  const away = sideAt('away');
  const home = sideAt('home');
  const title = (field: string, joiner: string) => {
    const names = [away, home].map((side) => side?.competitor.text('team', field));
    return names.every(Boolean) ? names.join(joiner) : null;
  };
  const isNeutralSite = competition.flag('neutralSite');
  const contest: Row<Contest> = {
    id,
    seasonYear,
    seasonTypeId: event.key('season', 'type'),
    week: event.integer('week') ?? event.integer('week', 'number'),
    name: title('displayName', ' at '),
    shortName: title('abbreviation', isNeutralSite ? ' VS ' : ' @ '),
    startTime: competition.instant('date'),
    isTimeValid: event.flag('timeValid') ?? competition.flag('timeValid'),
    venueId: realId(venue),
    homeTeamId: home?.teamId ?? null,
    awayTeamId: away?.teamId ?? null,
    isNeutralSite,
    isConferenceGame: competition.flag('conferenceCompetition'),
    typeAbbreviation: competition.text('type', 'abbreviation'),
    note: event.text('gameNote') ?? competition.list('notes')[0]?.text('headline') ?? null,
  };
  const teams = sides
    .filter(({ teamId }) => teamId)
    .map(({ competitor, teamId }): Row<TeamSeason> => {
      const team = competitor.at('team');
      return {
        seasonYear,
        id: teamId,
        displayName: team.text('displayName') ?? team.text('location'),
        location: team.text('location'),
        name: team.text('name'),
        abbreviation: team.text('abbreviation'),
        color: team.text('color'),
        groupId: realId(team.at('groups')) ?? team.key('conferenceId'),
      };
    });
  const venues: Row<Venue>[] = contest.venueId ? [{ id: contest.venueId, ...venueColumns(venue) }] : [];
  return { sides, home, away, contest, teams, venues };
}

function listedGame(own: Address, event: JsonView, seasonYear: number) {
  const competition = event.list('competitions')[0] ?? event.at('competitions');
  const { sides, home, away, contest, teams, venues } = siteGame(
    event,
    competition,
    competition.at('venue'),
    event.key('id')!,
    seasonYear,
  );
  const status = statusColumns(competition.at('status'));
  const result: Row<Contest> = {
    homeScore: home?.competitor.integer('score'),
    awayScore: away?.competitor.integer('score'),
    winnerTeamId: sides.find(({ competitor }) => competitor.flag('winner'))?.teamId,
  };
  const origin = { documentId: own.hash };
  return {
    contest: {
      ...contest,
      ...status,
      ...(status.isCompleted && result),
      isStatusFromSummary: true,
      ...origin,
    },
    teams: teams.map((team) => ({ ...team, ...origin })),
    venues,
  };
}

/** Leads to each game's summary. What it knows of a game stands in until that arrives, or if ESPN has none. */
export const parseScoreboard: Parser = (scoreboard, own, { seasonYear, listsSeason }) => {
  required(Array.isArray(scoreboard.at('events').raw) || null, 'list of events');
  const events = scoreboard.list('events');
  const games = events.flatMap((event) => {
    const year = event.integer('season', 'year') ?? seasonYear ?? own.seasonYear;
    const isAllStarGame = event.list('competitions')[0]?.text('type', 'abbreviation') === 'ALLSTAR';
    const isWanted =
      year !== null && year === (seasonYear ?? year) && !isAllStarGame && isRealId(event.key('id'));
    return isWanted ? listedGame(own, event, year) : [];
  });
  const { days, doubt } = judgeScoreboard(own, scoreboard, new Date());
  return {
    doubt,
    placeholders: {
      seasons: games.map(({ contest }) => ({ year: contest.seasonYear })),
      venues: games.flatMap(({ venues }) => venues),
      team_seasons: games.flatMap(({ teams }) => teams),
      contests: games.map(({ contest }) => contest),
    },
    children: [
      ...(listsSeason ? weeklyScoreboards(own, scoreboard) : []),
      ...days,
      ...games.map(({ contest }) => summaryAddress(own.sport, contest.id!)),
    ],
  };
};
