import { UsageError } from '@sluice/platform/errors';
import { Context } from '../documents/context.js';
import { found, type GapKind, type Gaps } from '../gaps.js';
import { POSTSEASON } from '../model/calendar.js';
import { type League, LEAGUES, sitePath } from '../model/leagues.js';
import { type Game, parseGameId } from '../model/schedule.js';
import type { Universe } from '../model/universe.js';
import { FBS_GROUP_ID, isWithin, type Team } from '../model/world.js';
import type { Overlay } from '../overlay.js';
import { dated, type DatedGame, DEFAULT_LIMIT, scoreboardDocument } from './scoreboard-document.js';
import { summaryDocument, summaryHeader } from './summary-document.js';

export const SITE_PREFIX = '/apis/site/';

const LOWER_DIVISIONS = '35';
const PERIODS: Record<number, string> = { 6: 'month', 8: 'day' };
const NO_PAGING = { limit: 1, page: 1, isShifted: false };

/** ESPN refuses browsers and a bare `name/1.0` here. */
export const refusesAgent = (userAgent = '') => /^Mozilla\/|^[\w-]+\/\d+\.\d+$/.test(userAgent);

function playsIn({ world }: Context, game: Game, groupId: string): boolean {
  const isMember = (team: Team) =>
    groupId === LOWER_DIVISIONS
      ? team.division === 'lower'
      : world.groups.some((group) => group.id === groupId && isWithin(team.group, group));
  return !world.league.isCollege || isMember(game.home) || isMember(game.away);
}

function generatedGames(context: Context, groupId: string, isByWeek: boolean): DatedGame[] {
  const { season, gaps } = context;
  const isDropped = (game: Game) =>
    !gaps.isLinked('event', game.id) ||
    (game.seasonType === POSTSEASON && (gaps.modeOf('bowls', game.id) ?? 'fails') !== 'fails') ||
    // A cancelled game is absent from its day.
    (!isByWeek && season.stateOf(game) === 'canceled');
  return season
    .games()
    .filter((game) => playsIn(context, game, groupId) && !isDropped(game))
    .map((game) => ({
      startMs: game.startMs,
      type: game.seasonType,
      week: context.world.league.rules.hasDrives ? game.week : undefined,
      listed: () => ({
        header: summaryHeader(context, game),
        venue: game.venue && { id: game.venue.id, fullName: game.venue.name },
      }),
    }));
}

/** In college basketball, Division I leaves out the tournament, and a query with no group gives a few games. */
function inBasketballGroup(games: DatedGame[], league: League, groupId: string | null): DatedGame[] {
  if (groupId === league.topGroupId) return games.filter(({ type }) => type !== POSTSEASON);
  if (groupId === league.tournamentGroupId) return games.filter(({ type }) => type === POSTSEASON);
  return games.filter((_, index) => groupId === null && index % 8 === 0);
}

/** A summary or a scoreboard. A season that has captured summaries lists those games in place of generated ones. */
export function siteDocument(universe: Universe, gaps: Gaps, url: URL, overlay?: Overlay): object {
  const league = found(LEAGUES.find((candidate) => url.pathname.startsWith(`${sitePath(candidate)}/`)));
  const name = url.pathname.slice(sitePath(league).length).replace(/\/$/, '');
  const query = url.searchParams;
  const contextOf = (year: number) => new Context(found(universe.season(league, year)), gaps, NO_PAGING);
  if (name === '/summary') {
    const id = query.get('event') ?? '';
    const context = contextOf(parseGameId(id).year);
    const game = found(context.season.game(parseGameId(id).index));
    found(game.id === id && (gaps.modeOf('event', id) ?? 'fails') === 'fails');
    gaps.enforce('summary', id);
    return summaryDocument(context, game);
  }
  found(name === '/scoreboard');
  gaps.enforce('scoreboard', '');
  const dates = query.get('dates') ?? '';
  const groupId = query.get('groups') ?? FBS_GROUP_ID;
  const isByWeek = query.has('week');
  const period = isByWeek ? 'week' : PERIODS[dates.length];
  const has = (kind: GapKind) => period !== undefined && gaps.modeOf(kind, period) !== undefined;
  if (!/^(\d{4}(\d\d){0,2})?$/.test(dates) || has('refusedScoreboard'))
    throw new UsageError('Failed to get events endpoint.');
  const year = Number(dates.slice(0, 4));
  // A day or a month may belong to the season before or after the one that its year names.
  const years = dates === '' ? [] : isByWeek ? [year] : [year - 1, year, year + 1];
  const all = years.flatMap((each) => {
    const captured = overlay?.gamesOf(sitePath(league), each) ?? [];
    if (captured.length === 0) return generatedGames(contextOf(each), groupId, isByWeek);
    return !league.isCollege || groupId === FBS_GROUP_ID ? captured.map(dated) : [];
  });
  const games = league.tournamentGroupId ? inBasketballGroup(all, league, query.get('groups')) : all;
  if (has('emptyScoreboard')) return scoreboardDocument(games, query, league, 0);
  return scoreboardDocument(games, query, league, has('cutScoreboard') ? DEFAULT_LIMIT : undefined);
}
