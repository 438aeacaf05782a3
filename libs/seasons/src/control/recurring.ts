import { InvalidInputError, type RecurringIndexRequest, type Tier, TIERS } from '@sluice/contracts';
import { nextCronTime } from '@sluice/platform/work';
import {
  addressIn,
  currentSeasonYear,
  type EspnSettings,
  LEAGUES,
  TIER_DEFINITIONS,
} from '@sluice/seasons/espn';
import { addressFields, type ResourceIndex, tierIndexFields } from '@sluice/seasons/runs';
import { checkAddress } from './season-intake.js';
import { checkDetail, checkScope, checkYear } from './season-plan.js';

// Players' statistics have no listing of their own.
const RECURRING_TIERS = TIERS.filter((tier) => tier !== 'playerGameStatistics');

export function nextTick(cronExpression: string, after: Date): Date {
  return nextCronTime('cronExpression', cronExpression, after);
}

function tierOfType({ documentType }: RecurringIndexRequest): Tier {
  const allowed = RECURRING_TIERS.map((tier) => TIER_DEFINITIONS[tier].documentType);
  const tier = RECURRING_TIERS[allowed.indexOf(documentType ?? 'TeamSeason')];
  if (tier) return tier;
  throw InvalidInputError.of(
    'documentType',
    `must be one of: ${allowed.join(', ')}, unless uri is given`,
    allowed,
  );
}

/** What a recurring record keeps fresh: a tier of a season, or any one document with its cascade. */
export function recurringTarget(
  request: RecurringIndexRequest,
  espn: EspnSettings,
  now: Date,
): Partial<ResourceIndex> {
  if (!request.isRecurring)
    throw InvalidInputError.of('isRecurring', 'must be true; ask for a season to get the others');
  const address = request.uri ? checkAddress(request.uri, espn) : undefined;
  const sport = address?.sport ?? request.sportId ?? request.sport;
  if (!sport) throw InvalidInputError.of('sportId', 'is required unless uri is given', Object.keys(LEAGUES));
  const scope = checkScope(sport, request.scope);
  const detail = checkDetail(sport, request.detail);
  const seasonYear = address?.seasonYear ?? request.seasonYear ?? null;
  const year = checkYear('seasonYear', sport, seasonYear ?? currentSeasonYear(LEAGUES[sport], now), now);
  const tier = address
    ? RECURRING_TIERS.find(
        (candidate) => addressIn(sport, TIER_DEFINITIONS[candidate].path(year)).hash === address.hash,
      )
    : tierOfType(request);
  if (tier) return { ...tierIndexFields(tier, sport, year, scope), seasonYear, detail };
  const { documentType, isCollection } = address!;
  const shape = isCollection ? 'Index' : 'Leaf';
  return {
    ...addressFields(address!),
    provider: 'Espn',
    documentType,
    shape,
    seasonYear,
    tier: 'document',
    scope,
    detail,
  };
}
