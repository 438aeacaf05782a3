import type { GapKind } from '../gaps.js';
import { POSTSEASON } from '../model/calendar.js';
import { score, type Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import { type GameState, STATUS_NAMES } from '../model/season.js';
import { type Context, espnDate } from './context.js';
import { venueDocument } from './team-documents.js';

const STATUS_TYPES: Record<GameState, { id: string; state: string; description: string }> = {
  scheduled: { id: '1', state: 'pre', description: 'Scheduled' },
  inProgress: { id: '2', state: 'in', description: 'In Progress' },
  final: { id: '3', state: 'post', description: 'Final' },
  canceled: { id: '5', state: 'post', description: 'Canceled' },
  postponed: { id: '6', state: 'post', description: 'Postponed' },
};
const STANDARD = { id: '1', text: 'Standard', abbreviation: 'STD', slug: 'standard', type: 'standard' };
const BOWL = { id: '42', text: 'Bowl Game', abbreviation: 'Bowl Game', slug: 'bowl-game', type: 'bowl-game' };
const FULL_SOURCE = { id: '2', description: 'feed', state: 'full' };
const NO_SOURCE = { id: '0', description: 'none', state: 'none' };

export function competitionPath(game: Game): string {
  return `/events/${game.id}/competitions/${game.id}`;
}

export function competitorPath(game: Game, side: Side): string {
  return `${competitionPath(game)}/competitors/${game[side].id}`;
}

/** Undefined until the game has a result. */
export function isWinner({ season }: Context, game: Game, side: Side): boolean | undefined {
  if (season.stateOf(game) !== 'final') return undefined;
  const played = season.possessionsOf(game);
  return score(played, side) > score(played, side === 'home' ? 'away' : 'home');
}

export function eventDocument(context: Context, game: Game): object {
  const { home, away } = game;
  return {
    ...context.link(`/events/${game.id}`),
    id: game.id,
    uid: context.uid(`e:${game.id}`),
    date: espnDate(game.startMs),
    name: `${away.displayName} at ${home.displayName}`,
    shortName: `${away.abbreviation} ${game.seasonType === POSTSEASON ? 'VS' : '@'} ${home.abbreviation}`,
    season: context.seasonLink(),
    seasonType: context.seasonLink(`/types/${game.seasonType}`),
    week: context.seasonLink(`/types/${game.seasonType}/weeks/${game.week}`),
    timeValid: game.isTimeValid,
    competitions: [competitionDocument(context, game)],
    venues: game.venue ? [context.link(`/venues/${game.venue.id}`)] : [],
    league: context.link(''),
  };
}

export function competitionDocument(context: Context, game: Game): object {
  const { rules, isCollege } = context.world.league;
  const path = competitionPath(game);
  const hasPlay = context.season.hasPlay(game);
  const isPostseason = game.seasonType === POSTSEASON;
  const isBowl = isPostseason && isCollege;
  const linksPlays = context.gaps.isLinked('drives', game.id);
  const source = hasPlay ? FULL_SOURCE : NO_SOURCE;
  return {
    ...context.link(path),
    id: game.id,
    uid: context.uid(`e:${game.id}~c:${game.id}`),
    date: espnDate(game.startMs),
    attendance: hasPlay ? context.world.random('crowd', game.id).between(8000, 90_000) : 0,
    type: isBowl ? BOWL : STANDARD,
    timeValid: game.isTimeValid,
    neutralSite: isPostseason,
    divisionCompetition: false,
    conferenceCompetition:
      !isPostseason && game.home.group !== undefined && game.home.group === game.away.group,
    boxscoreAvailable: hasPlay,
    playByPlayAvailable: hasPlay,
    boxscoreSource: source,
    playByPlaySource: source,
    statsSource: source,
    venue: game.venue && venueDocument(context, game.venue),
    competitors: [competitorDocument(context, game, 'home'), competitorDocument(context, game, 'away')],
    notes: isBowl && game.venue ? [{ type: 'event', headline: `${game.venue.city} Bowl` }] : [],
    situation: context.link(`${path}/situation`),
    status: context.leakyLink(`${path}/status`, game.index),
    odds: context.link(`${path}/odds`),
    broadcasts: context.link(`${path}/broadcasts`),
    details: hasPlay && linksPlays ? context.link(`${path}/plays`) : undefined,
    leaders: context.link(`${path}/leaders`),
    format: {
      regulation: {
        periods: rules.periods,
        displayName: rules.periodName,
        slug: rules.periodName.toLowerCase(),
        clock: rules.periodSeconds,
      },
    },
    drives: rules.hasDrives && linksPlays ? context.link(`${path}/drives`) : undefined,
  };
}

export function competitorDocument(context: Context, game: Game, side: Side): object {
  const { id } = game[side];
  const path = competitorPath(game, side);
  const boxScoreLink = (kind: GapKind) =>
    context.season.hasPlay(game) && context.gaps.isLinked(kind, game.id)
      ? context.link(`${path}/${kind.toLowerCase()}`)
      : undefined;
  return {
    ...context.link(path),
    id,
    uid: context.uid(`t:${id}`),
    type: 'team',
    order: side === 'home' ? 0 : 1,
    homeAway: side,
    winner: isWinner(context, game, side),
    team: context.leakyLink(`${context.seasonPath}/teams/${id}`, game.index + 2),
    score: context.link(`${path}/score`),
    linescores: boxScoreLink('lineScores'),
    roster: boxScoreLink('roster'),
    statistics: boxScoreLink('statistics'),
    record: context.link(`${path}/records`),
    curatedRank: context.world.league.isCollege ? { current: 99 } : undefined,
  };
}

export function statusDocument(context: Context, game: Game): object {
  const state = context.season.stateOf(game);
  const type = STATUS_TYPES[state];
  return {
    ...context.link(`${competitionPath(game)}/status`),
    clock: 0,
    displayClock: '0:00',
    period: context.season.possessionsOf(game).at(-1)?.period ?? 0,
    type: {
      ...type,
      name: STATUS_NAMES[state],
      completed: state === 'final',
      detail: type.description,
      shortDetail: type.description,
    },
  };
}

export function oddsItem({ world }: Context, game: Game): object {
  const spread = world.random('odds', game.id).between(-14, 14) - 0.5;
  const [homeTeamOdds, awayTeamOdds] = [spread < 0, spread > 0].map((favorite) => ({
    favorite,
    moneyLine: favorite ? -150 : 130,
    spreadOdds: -110,
  }));
  return {
    provider: { id: '58', name: 'Simulated Book' },
    details: `${game.home.abbreviation} ${spread}`,
    spread,
    overUnder: 48.5,
    homeTeamOdds,
    awayTeamOdds,
  };
}

export function broadcastItem(context: Context, game: Game, station: string): object {
  return {
    type: { id: '1', shortName: 'TV', longName: 'Television', slug: 'tv' },
    station,
    market: { id: '1', type: 'National' },
    competition: context.link(competitionPath(game)),
  };
}
