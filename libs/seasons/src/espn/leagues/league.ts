import type { DocumentType, Game, Scope, Sport } from '@sluice/contracts';

/** How a season's games are asked for. Months are counted from the season's opening. */
export type Scoreboards =
  | { by: 'week' }
  | { by: 'month'; months: number }
  /** Each of the groups is asked for on each of its days, which are counted from the opening too. */
  | { by: 'day'; spans: { groups: string[]; firstDay: number; lastDay: number }[] };

/** A league's conferences, each with a pattern for its divisions' names, and the season since which teams have stayed in them. */
export interface Alignment {
  since: number;
  conferences: Record<string, RegExp>;
}

/** All that differs between leagues. The pipeline itself is the same for each. */
export interface LeagueEntry {
  /** Its name in ESPN's addresses. */
  slug: string;
  scoreboards: Scoreboards;
  firstYear: number;
  /** The first month of a season and the first after it, from January of the year that names it (January is 0). */
  months: { opens: number; isOver: number };
  /** The groups that hold each scope's teams. A league without them has only the scope `All`. */
  divisions?: Record<Exclude<Scope, 'All'>, string>;
  /** The group that holds all its conferences, where ESPN has others beside it. */
  topGroup?: string;
  /** For reading a team's division from a summary, whose standings are today's. */
  alignment?: Alignment;
  /** Whether its games in the core API have been read from real documents. If not, it offers only `summary`. */
  hasFullDetail: boolean;
  /** The types that its teams list with today's people, whatever the year. */
  listsTodays: DocumentType[];
  /** Sizes for estimates. Nothing else depends on them. */
  typical: {
    teams: Partial<Record<Scope, number>>;
    weeks: number;
    /** Documents about its conferences and divisions. */
    groups: number;
    gamesPerTeam: number;
    /** These three count only toward full detail. */
    venues?: number;
    athletesPerTeam?: number;
    playersPerGame?: number;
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
