import type { Tier } from '@sluice/contracts';
import { LEAGUES } from './leagues.js';
import type { SeasonScope } from './tiers.js';

const POLLS = 4;
const GROUP_REQUESTS_PER_TEAM = 0.2;

/** A team, its franchise and schedule, and its share of the games. */
export function documentsPerTeam({ sport }: Pick<SeasonScope, 'sport'>): number {
  const { gamesPerTeam, requestsPerGame } = LEAGUES[sport].typical;
  return 3 + gamesPerTeam * requestsPerGame;
}

/** About how many documents a tier has, for the league's usual number of teams or a known one. */
export function typicalDocuments(
  tier: Tier,
  season: Omit<SeasonScope, 'seasonYear'>,
  knownTeams?: number,
): number {
  const { typical } = LEAGUES[season.sport];
  const teams = knownTeams ?? typical.teams[season.scope] ?? 0;
  const documents: Record<Tier, number> = {
    season: 5 + typical.weeks,
    venue: typical.venues,
    teamSeason: teams * documentsPerTeam(season),
    athleteSeason: teams * (1 + typical.athletesPerTeam),
    coachSeason: 2 * teams,
    groupSeason: teams * GROUP_REQUESTS_PER_TEAM,
    ranking: POLLS * typical.weeks,
    playerGameStatistics: teams * typical.gamesPerTeam * typical.playersPerGame,
  };
  return Math.round(documents[tier]);
}
