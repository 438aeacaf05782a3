import { CapturedSeason } from '../captured-season.js';
import { Context, type PageRequest } from '../documents/context.js';
import { found, type Gaps } from '../gaps.js';
import { currentYear } from '../model/calendar.js';
import { leaguePath, LEAGUES, sitePath } from '../model/leagues.js';
import { parseGameId } from '../model/schedule.js';
import type { Universe } from '../model/universe.js';
import type { Overlay } from '../overlay.js';
import { GAME_ROUTES } from './game-routes.js';
import { LEAGUE_ROUTES } from './league-routes.js';
import { under } from './route.js';
import { SEASON_ROUTES } from './season-routes.js';

const ROUTES = new Map(
  Object.entries({ ...LEAGUE_ROUTES, ...GAME_ROUTES, ...under('/seasons/#', SEASON_ROUTES) }),
);
const ID_SEGMENT = /(?<=\/)-?\d+(?=\/|$)/g;

/** The generated document at `path`. Throws `NoDocument` when there is none. */
export function generateDocument(
  universe: Universe,
  gaps: Gaps,
  path: string,
  paging: PageRequest,
  overlay?: Overlay,
): object {
  const league = found(LEAGUES.find((candidate) => `${path}/`.startsWith(`${leaguePath(candidate)}/`)));
  const rest = path.slice(leaguePath(league).length);
  const handler = found(ROUTES.get(rest.replace(ID_SEGMENT, '#')));
  const ids = [...(rest.match(ID_SEGMENT) ?? [])];

  let year: number;
  if (rest.startsWith('/seasons/')) year = Number(ids.shift());
  else if (rest.startsWith('/events/')) year = parseGameId(ids[0]!).year;
  else year = currentYear(universe.world(league), universe.clock.nowMs ?? Date.now());

  const context = new Context(found(universe.season(league, year)), gaps, paging);
  const games = rest.startsWith('/seasons/') ? (overlay?.gamesOf(sitePath(league), year) ?? []) : [];
  const captured = games.length > 0 ? new CapturedSeason(context, games) : undefined;
  return captured?.document(rest.slice(context.seasonPath.length)) ?? handler(context, ...ids);
}
