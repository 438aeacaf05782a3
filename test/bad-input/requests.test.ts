import { UsageError } from '@sluice/platform/errors';
import * as contracts from '@sluice/contracts';
import { backoffMs, nextCronTime } from '@sluice/platform/work';
import { retryAfterMs } from '@sluice/platform/http';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseTierDelays, parseYears } from '../../apps/cli/src/seasons/arguments.js';
import { anyJson, check, SEEDED, soupOf, unlessRefused } from './arbitraries.js';

const { InvalidInputError, parseRequest, schemaOf, TierDelays } = contracts;
const REQUESTS = Object.entries(contracts).filter(([name]) =>
  /^[A-Z]\w+(?:Request|Query|Change)$/.test(name),
);

it.each(REQUESTS)('reads any %s into its own keys, or names what is wrong', (_name, dto) => {
  const keys = Object.keys(schemaOf(dto).properties);
  const input = fc.dictionary(fc.constantFrom(...keys, keys[0].toUpperCase(), '__proto__'), anyJson, {
    maxKeys: 4,
  });
  const property = fc.property(input, fc.boolean(), (given, valuesAreText) => {
    const request = unlessRefused(() => parseRequest(dto, given, { valuesAreText }), InvalidInputError);
    expect(keys).toEqual(expect.arrayContaining(Object.keys(request ?? {})));
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

it('reads a range of up to 200 years, and refuses anything else as wrong usage', () => {
  check(fc.integer({ min: 1800, max: 2100 }), fc.integer({ min: -2, max: 202 }), (first, count) => {
    const years = unlessRefused(() => parseYears([`${first}-${first + count - 1}`]), UsageError);
    const isAllowed = count >= 1 && count <= 200;
    expect(years).toEqual(isAllowed ? Array.from({ length: count }, (_, at) => first + at) : undefined);
  });
  check(soupOf(['2023', '20', '-', '..', ',', ' ']), (text) => {
    expect((unlessRefused(() => parseYears([text]), UsageError) ?? []).every(Number.isInteger)).toBe(true);
  });
});

it('reads tier delays alike in every spelling, and never as anything but minutes', () => {
  const read = (...texts) => ({ ...parseRequest(TierDelays, parseTierDelays(texts)) });
  const minutes = fc.nat(4000).map((quarters) => quarters / 4);
  check(
    fc.record({ season: minutes, venue: minutes, teamSeason: minutes, athleteSeason: minutes }),
    (delays) => {
      expect(read(JSON.stringify(delays))).toEqual(delays);
      expect(read(Object.values(delays).join(','))).toEqual(delays);
      expect(read(...Object.entries(delays).map((pair) => pair.join('=').toUpperCase()))).toEqual(delays);
    },
  );
  check(soupOf(['venue', 'team-season', '=', ':', ',', '1', '-', '.5', '{', '}'], 5), (text) => {
    const delays = unlessRefused(() => read(text), UsageError, InvalidInputError) ?? {};
    expect(Object.values(delays).filter((value) => value !== undefined && !(value >= 0))).toEqual([]);
  });
});

it('gives a later time for a cron expression, or refuses it by its field', () => {
  const now = new Date('2024-02-28T12:00Z');
  const field = fc.constantFrom('*', '*', '0', '2', '31', '*/5', '1-3', 'MON', '99', '');
  check(fc.array(field, { minLength: 4, maxLength: 6 }), (fields) => {
    const next = unlessRefused(() => nextCronTime('cron', fields.join(' '), now), InvalidInputError);
    expect(next === undefined || next > now).toBe(true);
  });
});

it('keeps a backoff between its base and its maximum, and within a fifth of the doubling', () => {
  const random = fc.double({ min: 0, max: 1, noNaN: true });
  check(fc.nat(2000), fc.nat(1e7), fc.nat(1e8), random, (failures, baseMs, moreMs, drawn) => {
    const maxMs = baseMs + moreMs;
    const doubled = Math.min(baseMs * 2 ** Math.min(Math.max(failures - 1, 0), 60), maxMs);
    const waitMs = backoffMs(failures, { baseMs, maxMs }, () => drawn);
    expect(waitMs).toBeGreaterThanOrEqual(Math.max(baseMs, 0.89 * doubled));
    expect(waitMs).toBeLessThanOrEqual(Math.min(maxMs, 1.21 * doubled));
  });
});

it('reads any Retry-After as a wait of a week at most', () => {
  const weekMs = 7 * 86_400_000;
  expect(retryAfterMs('604801', 0)).toBe(weekMs);
  check(
    soupOf(['120', '-', '.', '9'.repeat(400), 'Wed, 01 May ', '2024', ' 10:00:00', ' GMT'], 4),
    (header) => {
      const waitMs = retryAfterMs(header, Date.UTC(2024, 4)) ?? 0;
      expect(waitMs >= 0 && waitMs <= weekMs).toBe(true);
    },
  );
});
