import type { Scope, Sport, Tier } from '@sluice/contracts';
import { type Address, addressIn, resourceIndexName, TIER_DEFINITIONS } from '@sluice/seasons/espn';
import type { ResourceIndex } from './resource-index.entity.js';

export function addressFields(address: Address) {
  return {
    name: resourceIndexName(address),
    sportId: address.sport,
    uri: address.uri.replace('http:', 'https:'),
    sourceUrlHash: address.hash,
    isSeasonSpecific: address.seasonYear !== null,
  };
}

/** The fields of a tier's ResourceIndex record. */
export function tierIndexFields(tier: Tier, sport: Sport, seasonYear: number, scope: Scope) {
  const { documentType, shape, path } = TIER_DEFINITIONS[tier];
  const address = addressFields(addressIn(sport, path(seasonYear)));
  return {
    ...address,
    provider: 'Espn',
    documentType,
    shape,
    seasonYear,
    tier,
    scope,
  } satisfies Partial<ResourceIndex>;
}
