import { CORE_TIERS, MAX_BULK_SEASONS, parseRequest, type Sport, SportQuery } from '@sluice/contracts';
import { type Sql } from '@sluice/platform/database';
import { NotFoundError, UsageError } from '@sluice/platform/errors';
import { findRun, SourcingRun } from '@sluice/seasons/runs';
import { isUUID } from 'class-validator';
import { commaList, type JsonOption } from '../command-kit.js';

export interface SportOption extends JsonOption {
  sport?: string;
}

/** Also takes the spelling of routing keys, `football-ncaa`. */
export function sportOf({ sport }: SportOption): Sport {
  return parseRequest(SportQuery, { sport: sport?.replace(/[-_ ]/g, '') }).sport;
}

export function parseYears(texts: string[]): number[] {
  return commaList(texts.join(',')).flatMap((text) => {
    const [, first, last = first] = /^(\d{4})(?:(?:[-–]|\.\.)(\d{4}))?$/.exec(text) ?? [];
    const count = Number(last) - Number(first) + 1;
    if (count >= 1 && count <= MAX_BULK_SEASONS)
      return Array.from({ length: count }, (_, index) => Number(first) + index);
    throw new UsageError(`"${text}" is not a year such as 2023, or a rising range such as 2020-2024.`);
  });
}

/** Leaves the checking of names and numbers to the request's own rules. */
export function parseTierDelays(texts: string[]): unknown {
  const text = texts.join(',').trim();
  const minutes = (value = '') => (value.trim() === '' ? NaN : Number(value));
  if (text.startsWith('{')) {
    try {
      return JSON.parse(text);
    } catch {
      throw new UsageError(`--tier-delays is not valid JSON: ${text}`);
    }
  }
  const parts = commaList(text);
  if (parts.length > 0 && parts.every((part) => /[=:]/.test(part))) {
    return Object.fromEntries(
      parts
        .map((part) => part.split(/[=:]/))
        .map(([tier, value]) => [tier!.replace(/[-_]/g, ''), minutes(value)]),
    );
  }
  if (parts.length === 1 || parts.length === CORE_TIERS.length) {
    return Object.fromEntries(CORE_TIERS.map((tier, index) => [tier, minutes(parts[index] ?? parts[0])]));
  }
  throw new UsageError(
    `--tier-delays takes tier=minutes pairs, one number, or four in the order ${CORE_TIERS.join(', ')}.`,
  );
}

/** The run with this id, or the latest season of this year, or with no argument the latest season of all. */
export async function resolveRun(
  sql: Sql,
  given: string | undefined,
  options: SportOption,
): Promise<SourcingRun> {
  if (given !== undefined && isUUID(given, 'loose')) return findRun(sql, given.toLowerCase());
  if (given !== undefined && !/^\d{4}$/.test(given))
    throw new UsageError(`"${given}" is neither a correlation id nor a year.`);
  const sport = given === undefined && !options.sport ? undefined : sportOf(options);
  const run = await sql.manager.findOne(SourcingRun, {
    where: { kind: 'season', ...(sport && { sport }), ...(given && { seasonYear: Number(given) }) },
    order: { id: 'DESC' },
  });
  if (run) return run;
  const season = [sport, given].filter(Boolean).join(' ');
  throw new NotFoundError(
    `No season${season && ` of ${season}`} has been sourced. "sluice source" starts one.`,
  );
}
