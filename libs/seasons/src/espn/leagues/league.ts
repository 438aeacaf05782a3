import type { DocumentType, Game, Scope, Sport } from '@sluice/contracts';

/** How a season's games are asked for. Months are counted from the season's opening. */
export type Scoreboards = { by: 'week' } | { by: 'month'; months: number };

/** All that differs between leagues. The pipeline itself is the same for each. */
interface LeagueEntry {
  /** Its name in ESPN's addresses. */
  slug: string;
  scoreboards: Scoreboards;
  firstYear: number;
  /** The first month of a season and the first after it, from January of the year that names it (January is 0). */
  months: { opens: number; isOver: number };
  /** The groups that hold each scope's teams. A league without them has only the scope `All`. */
  divisions?: Record<Exclude<Scope, 'All'>, string>;
  /** The types that its teams list with today's people, whatever the year. */
  listsTodays: DocumentType[];
  /** Sizes for estimates. Nothing else depends on them. */
  typical: {
    teams: Partial<Record<Scope, number>>;
    venues: number;
    weeks: number;
    /** Documents about its conferences and divisions. */
    groups: number;
    gamesPerTeam: number;
    athletesPerTeam: number;
    playersPerGame: number;
  };
}

export interface League extends LeagueEntry {
  sport: Sport;
  game: Game;
  path: string;
  sitePath: string;
}

/** A league's name starts with its game, so none can be entered under another game, or left out. */
type SportOf<Of extends Game> = Extract<Sport, `${Capitalize<Of>}${string}`>;

export function leaguesOf<Of extends Game>(game: Of, entries: Record<SportOf<Of>, LeagueEntry>) {
  const leagues = Object.entries<LeagueEntry>(entries).map(([sport, entry]) => {
    const path = `/v2/sports/${game}/leagues/${entry.slug}`;
    const sitePath = `/apis/site/v2/sports/${game}/${entry.slug}`;
    return [sport, { ...entry, sport, game, path, sitePath }];
  });
  return Object.fromEntries(leagues) as Record<SportOf<Of>, League>;
}
