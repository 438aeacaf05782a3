import type { DocumentType, RunTier, Scope, Shape, Sport, Tier } from '@sluice/contracts';
import { type Address, addressIn } from './addresses.js';
import { currentSeasonYear, LEAGUES } from './leagues.js';

export interface TierDefinition {
  documentType: DocumentType;
  shape: Shape;
  /** The path that its ResourceIndex record names. */
  path(year: number): string;
  /** The tiers that must be complete before it starts under Adaptive pacing. */
  needs: Tier[];
  /** The tier whose game rosters add to it. It is not complete before that one is. */
  fedBy?: Tier;
}

const index = (documentType: DocumentType, suffix: string, needs: Tier[], fedBy?: Tier): TierDefinition => ({
  documentType,
  shape: 'Index',
  path: (year) => `/seasons/${year}${suffix}`,
  needs,
  fedBy,
});

export const TIER_DEFINITIONS: Record<Tier, TierDefinition> = {
  season: { ...index('Season', '', []), shape: 'Leaf' },
  venue: { ...index('Venue', '', []), path: () => '/venues' },
  teamSeason: index('TeamSeason', '/teams', ['season']),
  athleteSeason: index('AthleteSeason', '/athletes', ['season', 'teamSeason'], 'teamSeason'),
  coachSeason: index('CoachSeason', '/coaches', ['season', 'teamSeason']),
  groupSeason: index('GroupSeason', '/types/2/groups', ['season']),
  ranking: index('Ranking', '/rankings', ['season']),
  playerGameStatistics: index('PlayerGameStatistics', '/athletes/statistics', ['teamSeason'], 'teamSeason'),
};

export const definitionOf = (tier: RunTier): TierDefinition | undefined =>
  tier === 'document' ? undefined : TIER_DEFINITIONS[tier];

export interface SeasonScope {
  sport: Sport;
  seasonYear: number;
  scope: Scope;
}

/** Where a tier's items come from. */
export type TierSource =
  { items: Address[] } | { listing: Address } | { teams: Address; listingOf(team: Address): Address };

export function tierSource(tier: Tier, { sport, seasonYear, scope }: SeasonScope, now: Date): TierSource {
  const league = LEAGUES[sport];
  const own = addressIn(sport, TIER_DEFINITIONS[tier].path(seasonYear));
  const division = scope === 'All' ? undefined : league.divisions?.[scope];
  const group = `/seasons/${seasonYear}/types/2/groups/${division}`;
  const teams = addressIn(sport, division ? `${group}/teams` : `/seasons/${seasonYear}/teams`);
  // A season's own list of athletes holds everyone ESPN has ever known, so people come from their teams.
  const perTeam = (suffix: string): TierSource =>
    league.listsTodaysPeople && seasonYear !== currentSeasonYear(league, now)
      ? { items: [] }
      : { teams, listingOf: (team) => addressIn(sport, team.path + suffix) };

  switch (tier) {
    case 'season':
      return { items: [own] };
    case 'venue':
    case 'ranking':
      return { listing: own };
    case 'teamSeason':
      return { listing: teams };
    case 'athleteSeason':
      return perTeam('/athletes');
    case 'coachSeason':
      return perTeam('/coaches');
    case 'groupSeason':
      return division ? { items: [addressIn(sport, group)] } : { listing: own };
    case 'playerGameStatistics':
      return { items: [] };
  }
}

/** Negative ids stand for a team in its own statistics, or for a side that is yet to be decided. */
export const isPlaceholderId = (id: string | null | undefined) => id?.startsWith('-') === true;
