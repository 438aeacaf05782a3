import type { Tier } from '@sluice/contracts';
import { LEAGUES } from './leagues/index.js';
import { firstScoreboards } from './scoreboards.js';
import { isFilledByGames, type SeasonScope } from './tiers.js';

const ANY_YEAR = 2000;
const POLLS = 4;
const GROUP_REQUESTS_PER_TEAM = 0.2;

/** The event, its status, plays and odds, and four documents for each side. */
export const CORE_DOCUMENTS_PER_GAME = 12;

/** A team, its franchise and schedule, and its share of the games. */
export function documentsPerTeam({ sport }: Pick<SeasonScope, 'sport'>): number {
  return 3 + LEAGUES[sport].typical.gamesPerTeam * CORE_DOCUMENTS_PER_GAME;
}

/** About how many documents a tier has, for the league's usual number of teams or a known one. */
export function typicalDocuments(
  tier: Tier,
  season: Omit<SeasonScope, 'seasonYear'>,
  knownTeams?: number,
): number {
  if (isFilledByGames(tier, season.detail)) return 0;
  const { typical, scoreboards } = LEAGUES[season.sport];
  const { venues = 0, athletesPerTeam = 0, playersPerGame = 0 } = typical;
  const isFull = season.detail === 'full';
  const teams = knownTeams ?? typical.teams[season.scope] ?? 0;
  const documents: Record<Tier, number> = {
    season: 5 + typical.weeks + typical.groups,
    venue: venues,
    teamSeason:
      (scoreboards.by === 'week'
        ? typical.weeks
        : firstScoreboards(season.sport, ANY_YEAR, season.scope).length) +
      teams * (typical.gamesPerTeam + (isFull ? documentsPerTeam(season) : 0)),
    athleteSeason: teams * (1 + athletesPerTeam),
    coachSeason: 2 * teams,
    groupSeason: teams * GROUP_REQUESTS_PER_TEAM,
    ranking: POLLS * typical.weeks,
    playerGameStatistics: isFull ? teams * typical.gamesPerTeam * playersPerGame : 0,
  };
  return Math.round(documents[tier]);
}
