import { coachIds, teamRoster } from './model/people.js';
import { lineScores, type Possession, score, type Side } from './model/play-by-play.js';
import type { Game } from './model/schedule.js';
import { type Season, STATUS_NAMES } from './model/season.js';
import { STATISTICS_PER_ATHLETE } from './model/statistics.js';
import {
  FBS_GROUP_ID,
  FCS_GROUP_ID,
  type Group,
  isWithin,
  type Team,
  UNDECIDED_TEAM,
} from './model/world.js';

export const SCOPES = ['Fbs', 'Fcs', 'All'] as const;
export type Scope = (typeof SCOPES)[number];

export type SeasonTruth = ReturnType<typeof seasonTruth>;
export type GameTruth = ReturnType<typeof gameTruth>;

const distinct = (ids: string[]) => [...new Set(ids)].sort();

function sideTruth(season: Season, game: Game, played: Possession[], side: Side) {
  const hasPlay = season.hasPlay(game);
  const lineup = hasPlay ? season.lineup(game[side]) : { athleteIds: [], withStatistics: [] };
  return {
    teamId: game[side].id,
    /** Null until the game starts, and for one that is called off. */
    score: hasPlay ? score(played, side) : null,
    lineScores: lineScores(played, side),
    statisticCount: hasPlay ? season.world.size.statisticsPerTeam : 0,
    /** People only: the entry with a negative id stands for the team. */
    rosterAthleteIds: lineup.athleteIds,
    athleteIdsWithStatistics: lineup.withStatistics,
  };
}

function gameTruth(season: Season, game: Game) {
  const played = season.possessionsOf(game);
  const state = season.stateOf(game);
  return {
    id: game.id,
    date: new Date(game.startMs).toISOString(),
    timeValid: game.isTimeValid,
    seasonType: game.seasonType,
    week: game.week,
    venueId: game.venue?.id ?? null,
    status: STATUS_NAMES[state],
    completed: state === 'final',
    home: sideTruth(season, game, played, 'home'),
    away: sideTruth(season, game, played, 'away'),
    driveIds: season.world.league.rules.hasDrives ? played.map(({ id }) => id) : [],
    playIds: played.flatMap(({ plays }) => plays.map(({ id }) => id)),
  };
}

function teamTruth(team: Team, inScope: boolean) {
  return {
    id: team.id,
    displayName: team.displayName,
    abbreviation: team.abbreviation,
    /** False for a team that is only an opponent. */
    inScope,
    isAllStar: team.division === 'allStar',
    franchiseId: team.hasFranchise ? team.id : null,
    venueId: team.venue?.id ?? null,
    groupId: team.group?.id ?? null,
  };
}

function groupTruth({ id, name, isConference, parent }: Group) {
  return { id, name, isConference, parentId: parent?.id ?? null };
}

/** What a correct run of `scope` ends with. It comes from the model, so faults and gaps do not change it. */
export function seasonTruth(season: Season, scope: Scope) {
  const { world, year } = season;
  const division = scope === 'All' ? undefined : world.group(scope === 'Fbs' ? FBS_GROUP_ID : FCS_GROUP_ID);
  const inScope = new Set(division ? world.membersOf(division) : world.listedTeams());
  const scheduled = season.games().filter((game) => inScope.has(game.home) || inScope.has(game.away));
  const teams = [...new Set([...inScope, ...scheduled.flatMap((game) => [game.home, game.away])])]
    .filter((team) => team !== UNDECIDED_TEAM)
    .sort((a, b) => a.index - b.index);
  const usedVenues = new Set([...teams, ...scheduled].map(({ venue }) => venue));
  const games = scheduled.map((game) => gameTruth(season, game));

  // A league that lists today's people for every year has nothing true to say about an earlier one.
  const teamsWith = (list: 'athletes' | 'coaches') => (season.yearListed(list) === year ? [...inScope] : []);
  const teamRosterAthleteIds = distinct(
    teamsWith('athletes').flatMap((team) => teamRoster(world, team, year)),
  );
  const gameRosterAthleteIds = distinct(
    games.flatMap(({ home, away }) => [...home.rosterAthleteIds, ...away.rosterAthleteIds]),
  );

  return {
    sport: world.league.sport,
    year,
    scope,
    seasonTypes: season.types.map(({ id, name, weeks }) => ({ id, name, weekCount: weeks.length })),
    venues: world.venues
      .filter((venue) => venue.isListed || usedVenues.has(venue))
      .map(({ id, name, isListed }) => ({ id, name, isListed })),
    teams: teams.map((team) => teamTruth(team, inScope.has(team))),
    franchiseIds: teams.filter((team) => team.hasFranchise).map(({ id }) => id),
    games,
    teamRosterAthleteIds,
    gameRosterAthleteIds,
    athleteIds: distinct([...teamRosterAthleteIds, ...gameRosterAthleteIds]),
    statisticsPerAthlete: STATISTICS_PER_ATHLETE,
    coaches: teamsWith('coaches').flatMap((team) =>
      coachIds(world, team, year).map((id) => ({ id, teamId: team.id })),
    ),
    groups: world.groups.filter((group) => !division || isWithin(group, division)).map(groupTruth),
    rankings: season.polls.flatMap((poll) =>
      season.pollWeeks().map(({ number: week }) => ({
        pollId: poll.id,
        week,
        teamIds: season.ranking(poll, week).ranked.map(({ id }) => id),
      })),
    ),
  };
}
