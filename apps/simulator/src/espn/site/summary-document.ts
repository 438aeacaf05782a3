import { type Context, espnDate } from '../documents/context.js';
import { competitionDocument, isWinner, oddsItem, statusDocument } from '../documents/game-documents.js';
import { jerseyOf } from '../documents/people-documents.js';
import { PlayByPlay } from '../documents/play-documents.js';
import { venueDocument } from '../documents/team-documents.js';
import type { GapKind } from '../gaps.js';
import { findAthlete, teamAthleteId } from '../model/people.js';
import { lineScores, score, type Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import { gameStatistics, type Statistic } from '../model/statistics.js';
import type { Team } from '../model/world.js';
import type { SummaryHeader } from './scoreboard-document.js';

type Json = Record<string, unknown>;

const SIDES: Side[] = ['home', 'away'];
/** The few statistics that a box score shows, under the site API's names for its tables. */
const PLAYER_TABLES: Record<string, Record<string, string[]>> = {
  football: {
    fumbles: ['fumblesLost'],
    passing: ['completions', 'passingAttempts', 'passingYards', 'interceptions'],
    rushing: ['rushingAttempts', 'rushingYards'],
    receiving: ['receptions', 'receivingYards'],
  },
  basketball: {
    all: [
      'minutes',
      'points',
      'fieldGoalsMade',
      'fieldGoalsAttempted',
      'threePointFieldGoalsMade',
      'threePointFieldGoalsAttempted',
      'freeThrowsMade',
      'freeThrowsAttempted',
      'rebounds',
      'assists',
    ],
  },
  baseball: {
    batting: ['atBats', 'runs', 'hits', 'RBIs', 'homeRuns'],
    pitching: ['pitches', 'strikeouts', 'earnedRuns'],
  },
  hockey: {
    forwards: ['goals', 'ytdGoals', 'assists', 'shotsTotal', 'hits'],
    goalies: ['goalsAgainst', 'shotsAgainst', 'saves'],
  },
};

/** The site API gives ids where the core API gives links, and a clock only as text. */
function embedded(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => embedded(item));
  if (typeof value !== 'object' || value === null) return value;
  const { $ref, ...rest } = value as Json;
  if (key === 'plays') return embedded(rest.items);
  if (key === 'clock' || key === 'timeElapsed') return { displayValue: rest.displayValue };
  if (typeof $ref === 'string' && Object.keys(rest).length === 0) return { id: /(-?\d+)\?/.exec($ref)?.[1] };
  return Object.fromEntries(Object.entries(rest).map(([name, inner]) => [name, embedded(inner, name)]));
}

function siteTeam({ id, location, name, abbreviation, displayName, group }: Team): Json {
  return { id, location, name, abbreviation, displayName, groups: group && { id: group.id } };
}

/** What ESPN lacks, it lacks in both APIs. A gap that `fails` is the core API's alone. */
const isLacking = ({ gaps }: Context, kind: GapKind, game: Game) =>
  (gaps.modeOf(kind, game.id) ?? 'fails') !== 'fails';

export function summaryHeader(context: Context, game: Game): SummaryHeader {
  const { season, world } = context;
  const played = season.possessionsOf(game);
  const core = competitionDocument(context, game) as Json & { notes: { headline: string }[] };
  const namesGroups = world.league.topGroupId !== undefined;
  const isConferenceGame = namesGroups && core.conferenceCompetition;
  const competitors = SIDES.map((side) => {
    const error = side === 'home' && context.gaps.modeOf('lineScoreSum', game.id) ? 1 : 0;
    const lines = isLacking(context, 'lineScores', game) ? [] : lineScores(played, side);
    return {
      id: game[side].id,
      homeAway: side,
      winner: isWinner(context, game, side),
      team: { ...siteTeam(game[side]), ...(!namesGroups && { groups: undefined }) },
      score: season.hasPlay(game) ? String(score(played, side)) : undefined,
      linescores: lines.map((points, index) => ({
        displayValue: String(points + (index === 0 ? error : 0)),
      })),
    };
  });
  return {
    id: game.id,
    season: { year: season.year, type: game.seasonType },
    week: world.league.rules.hasDrives ? game.week : undefined,
    timeValid: game.isTimeValid,
    gameNote: core.notes[0]?.headline,
    competitions: [
      {
        id: game.id,
        date: espnDate(game.startMs),
        neutralSite: core.neutralSite,
        conferenceCompetition: Boolean(isConferenceGame),
        groups: isConferenceGame ? { id: game.home.group!.id, name: game.home.group!.name } : undefined,
        competitors,
        status: { type: (statusDocument(context, game) as Json).type },
      },
    ],
  };
}

const FOOTBALL_TEAM_BOX = ['fumblesLost', 'rushingYards', 'netPassingYards'];

function teamBox({ world, season }: Context, game: Game, side: Side): Json {
  const all = gameStatistics(season, game, side).filter(({ name }) => !name.includes('Split'));
  const shown = (own: Statistic[]) =>
    own.map(({ name, value }) => ({ name, value, displayValue: String(value) }));
  const inCategory = (wanted: string) => all.filter(({ category }) => category === wanted);
  const byRules = {
    football: shown(all.filter(({ name }) => FOOTBALL_TEAM_BOX.includes(name))),
    basketball: shown(all),
    baseball: ['batting', 'pitching', 'fielding'].map((name) => ({ name, stats: shown(inCategory(name)) })),
    hockey: shown(inCategory('skating').slice(0, 4)),
  };
  return { team: siteTeam(game[side]), statistics: byRules[world.league.rules.name] };
}

/** Some names recur in two categories, and a table's own comes first. */
function valueIn(own: Statistic[], table: string, key: string): number | undefined {
  const named = own.filter(({ name }) => name === key);
  return (named.find(({ category }) => category === table) ?? named[0])?.value;
}

function playerBox({ world, season }: Context, game: Game, side: Side): Json {
  const team = game[side];
  const ids = [...season.lineup(team).withStatistics, teamAthleteId(team)];
  const lines = ids.map((id) => ({ id, own: gameStatistics(season, game, side, id) }));
  const tables = Object.entries(PLAYER_TABLES[world.league.rules.name]!).map(([name, keys]) => ({
    name,
    keys,
    athletes: lines.map(({ id, own }) => {
      const person = findAthlete(world, id);
      const displayName = person ? `${person.firstName} ${person.lastName}` : ' Team';
      return {
        athlete: {
          id,
          firstName: person?.firstName,
          lastName: person?.lastName,
          displayName,
          jersey: jerseyOf(id),
        },
        stats: keys.map((key) => String(valueIn(own, name, key) ?? '--')),
      };
    }),
  }));
  return { team: siteTeam(team), statistics: tables };
}

function playByPlay(context: Context, game: Game): Json {
  const writer = new PlayByPlay(context, game);
  const winprobability = writer.plays().map(({ play }) => ({
    playId: play.id,
    homeWinPercentage: Math.round(1000 / (1 + Math.exp((play.awayScore - play.homeScore) / 7))) / 1000,
    tiePercentage: 0,
  }));
  if (!context.world.league.rules.hasDrives)
    return {
      winprobability,
      plays: embedded(writer.plays().map(({ possession, play }) => writer.playDocument(possession, play))),
    };

  const previous = embedded(writer.possessions.map((drive) => writer.driveDocument(drive))) as (Json & {
    plays: Json[];
  })[];
  for (const play of previous.flatMap(({ plays }) => plays))
    Object.assign(play, { team: undefined, participants: undefined });
  // Every third game has ESPN's two slips: a play again under a new id, and a drive given to the wrong team.
  const [first] = previous;
  if (first && game.index % 3 === 1) {
    first.plays.splice(1, 0, { ...first.plays[0], id: `${game.id}9` });
    first.team = { id: game.home.id };
  }
  return {
    winprobability,
    drives: {
      previous,
      current: context.season.stateOf(game) === 'inProgress' ? previous.at(-1) : undefined,
    },
  };
}

export function summaryDocument(context: Context, game: Game): Json {
  const has = (kind: GapKind) => context.season.hasPlay(game) && !isLacking(context, kind, game);
  const teams = SIDES.map((side) => game[side]);
  // Before a game, the box score holds the season's averages.
  const averages = teams.map((team) => ({
    team: siteTeam(team),
    statistics: [{ name: 'totalPointsPerGame', displayValue: '21.0' }],
  }));
  return {
    header: summaryHeader(context, game),
    gameInfo: { venue: game.venue && embedded(venueDocument(context, game.venue)) },
    boxscore: {
      teams: has('statistics')
        ? SIDES.map((side) => teamBox(context, game, side))
        : context.season.hasPlay(game)
          ? []
          : averages,
      players: has('roster') ? SIDES.map((side) => playerBox(context, game, side)) : undefined,
    },
    pickcenter: game.index % 2 === 0 ? [oddsItem(context, game)] : [],
    ...(has('drives') && playByPlay(context, game)),
  };
}
