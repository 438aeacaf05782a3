import {
  type BulkSeasonRequest,
  CORE_TIERS,
  type Detail,
  InvalidInputError,
  MAX_BULK_SEASONS,
  type Scope,
  type SourcingEstimate,
  type SourcingOptions,
  type Sport,
  type Tier,
  TIERS,
} from '@sluice/contracts';
import { detailsOf, LEAGUES, scopesOf, typicalDocuments } from '@sluice/seasons/espn';

export function checkYear(field: string, sport: Sport, year: number, now: Date): number {
  const first = LEAGUES[sport].firstYear;
  const last = now.getUTCFullYear() + 1;
  if (year >= first && year <= last) return year;
  throw InvalidInputError.of(field, `must be from ${first} to ${last} for ${sport}, but it is ${year}`);
}

export function checkScope(sport: Sport, scope?: Scope | null): Scope {
  const allowed = scopesOf(LEAGUES[sport]);
  if (scope && !allowed.includes(scope)) {
    throw InvalidInputError.of('scope', `must be one of: ${allowed.join(', ')} for ${sport}`, allowed);
  }
  return scope ?? allowed[0]!;
}

export function yearsOf({ sport, seasonYears, startYear, endYear }: BulkSeasonRequest, now: Date): number[] {
  if (seasonYears && startYear == null && endYear == null) {
    return [...new Set(seasonYears.map((year) => checkYear('seasonYears', sport, year, now)))];
  }
  if (seasonYears || startYear == null || endYear == null) {
    throw InvalidInputError.of('seasonYears', 'must be given, or else both startYear and endYear');
  }
  const count = checkYear('endYear', sport, endYear, now) - checkYear('startYear', sport, startYear, now) + 1;
  if (count < 1 || count > MAX_BULK_SEASONS) {
    throw InvalidInputError.of('endYear', `must be from startYear to ${MAX_BULK_SEASONS - 1} years after it`);
  }
  return Array.from({ length: count }, (_, offset) => startYear + offset);
}

export function checkDetail(sport: Sport, detail?: Detail | null): Detail {
  const offered = detailsOf(LEAGUES[sport]);
  if (!detail || offered.includes(detail)) return detail ?? offered[0]!;
  const why = "Sluice has not been checked against that league's games in ESPN's core API";
  throw InvalidInputError.of('detail', `must be summary for ${sport}: ${why}`, offered);
}

export function tiersOf({ include }: SourcingOptions): Tier[] {
  const wanted: Tier[] = [...CORE_TIERS, ...(include ?? [])];
  return TIERS.filter((tier) => wanted.includes(tier));
}

const DETAIL_NOTES: Record<Detail, string> = {
  summary:
    "reads a game in one request. It lacks franchises, athletes' sizes and births, those who did not play, football's play participants, most team statistics, and recent college odds.",
  full: 'reads the summaries first, and then all that they lack.',
};

/** What a request would cost on an empty store, from the league's usual size. */
export function estimate(
  options: SourcingOptions,
  seasonYears: number[],
  requestsPerSecond: number,
  fixedDelays?: Record<Tier, number>,
): SourcingEstimate {
  const { sport } = options;
  const scope = checkScope(sport, options.scope);
  const detail = checkDetail(sport, options.detail);
  const tiersAt = (detail: Detail) =>
    tiersOf(options).map((tier) => ({
      tier,
      // Seasons share their venues.
      requests:
        typicalDocuments(tier, { sport, scope, detail }) * (tier === 'venue' ? 1 : seasonYears.length),
    }));
  const requestsAt = (detail: Detail) => tiersAt(detail).reduce((sum, tier) => sum + tier.requests, 0);
  const tiers = tiersAt(detail);
  const requests = requestsAt(detail);
  const others = detailsOf(LEAGUES[sport]).filter((other) => other !== detail);
  const minutesAt = (other: Detail) => Math.round(requestsAt(other) / requestsPerSecond / 60);
  const startOf = (tier: Tier) => 60 * (fixedDelays?.[tier] ?? 0);
  const seconds = tiers
    .toSorted((a, b) => startOf(a.tier) - startOf(b.tier))
    .reduce((end, tier) => Math.max(end, startOf(tier.tier)) + tier.requests / requestsPerSecond, 0);
  const costly = tiers.find(({ tier }) => tier === 'playerGameStatistics');
  const share = Math.round((100 * (costly?.requests ?? 0)) / requests);
  const notes = [
    "The figures assume the league's usual size. Documents that are already stored cost no request.",
    `The detail "${detail}" ${DETAIL_NOTES[detail]}`,
    ...others.map(
      (other) =>
        `The detail "${other}" would take about ${requestsAt(other)} requests, or ${minutesAt(other)} min. It ${DETAIL_NOTES[other]}`,
    ),
    ...(costly?.requests
      ? [`playerGameStatistics is costly: a request for each player in each game, ${share}% of all.`]
      : []),
  ];
  return {
    sport,
    seasonYears,
    scope,
    detail,
    requestsPerSecond,
    requests,
    seconds: Math.round(seconds),
    tiers,
    notes,
  };
}
