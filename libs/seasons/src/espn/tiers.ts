import type { Detail, DocumentType, RunTier, Scope, Shape, Sport, Tier } from '@sluice/contracts';
import { type Address, addressIn } from './addresses.js';
import { LEAGUES, listsOtherPeople } from './leagues/index.js';
import { firstScoreboards } from './scoreboards.js';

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
  detail: Detail;
}

/** Where a tier's items come from. Its `scoreboards` are requested before the rest. */
export type TierPlan = { scoreboards?: Address[] } & (
  { items: Address[] } | { listing: Address } | { teams: Address; listingOf(team: Address): Address }
);

/** With `summary` detail these tiers list nothing: their rows come with the games. */
export const isFilledByGames = (tier: RunTier, detail: Detail) =>
  detail === 'summary' && (tier === 'venue' || tier === 'athleteSeason');

/** The groups from which a league's conferences and divisions are reached. */
export function topGroups(sport: Sport, year: number): Address[] {
  const { divisions, topGroup } = LEAGUES[sport];
  const path = `/seasons/${year}/types/2/groups`;
  if (divisions) return Object.values(divisions).map((id) => addressIn(sport, `${path}/${id}`));
  return [addressIn(sport, topGroup ? `${path}/${topGroup}` : path)];
}

export function tierPlan(tier: Tier, { sport, seasonYear, scope, detail }: SeasonScope, now: Date): TierPlan {
  if (isFilledByGames(tier, detail)) return { items: [] };
  const league = LEAGUES[sport];
  const own = addressIn(sport, TIER_DEFINITIONS[tier].path(seasonYear));
  const division = scope === 'All' ? undefined : league.divisions?.[scope];
  const group = `/seasons/${seasonYear}/types/2/groups/${division}`;
  const teams = addressIn(sport, division ? `${group}/teams` : `/seasons/${seasonYear}/teams`);
  // A season's own list of athletes holds everyone ESPN has ever known, so people come from their teams.
  const perTeam = (suffix: string): TierPlan =>
    listsOtherPeople(sport, TIER_DEFINITIONS[tier].documentType, seasonYear, now)
      ? { items: [] }
      : { teams, listingOf: (team) => addressIn(sport, team.path + suffix) };

  switch (tier) {
    case 'season':
      return { items: [own] };
    case 'venue':
    case 'ranking':
      return { listing: own };
    case 'teamSeason':
      return {
        scoreboards: firstScoreboards(sport, seasonYear, scope),
        ...(detail === 'full' ? { listing: teams } : { items: [] }),
      };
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
