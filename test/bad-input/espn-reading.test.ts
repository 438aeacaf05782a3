import { addressIn, addressOf, hasShifted, JsonView, LEAGUES, mergePages } from '@sluice/seasons/espn';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readResponse } from '../../apps/espn-fetcher/src/fetching/read-response.js';
import { isFresh } from '../../apps/espn-fetcher/src/requests/freshness.js';
import { anyJson, check, soupOf } from './arbitraries.js';

const SPORT = 'FootballNcaa';
const LEAGUE = LEAGUES[SPORT].path;
const ROOT = `http://sports.core.api.espn.com${LEAGUE}`;

describe('an address', () => {
  const pieces = [
    '/',
    '//',
    '/..',
    '/seasons',
    '/2023',
    '/Teams',
    '/events',
    '/-2',
    '%2F',
    'é'.repeat(400),
    '?a=/',
  ];

  it('reads back as itself, so a stored job is found again', () => {
    check(soupOf(pieces), (path) => {
      const address = addressOf(ROOT + path);
      if (address) expect(addressOf(address.uri)).toEqual(address);
    });
  });

  it('is one for every spelling of a link', () => {
    const origin = fc.constantFrom('https://sports.core.api.espn.com', 'http://SPORTS.core.api.espn.pvt');
    const ending = fc.constantFrom('', '/', '///', '?lang=en&region=us', '#top');
    check(origin, fc.bigInt({ min: 0n, max: 10n ** 19n }), ending, (start, id, end) => {
      const address = addressOf(`${start}${LEAGUE}/events/${id}${end}`);
      expect(address).toMatchObject({ uri: `${ROOT}/events/${id}`, ids: { event: String(id) } });
    });
  });
});

it('reads any JSON value as its type or as null', () => {
  check(anyJson, (value) => {
    const view = new JsonView({ value });
    expect(view.text('value') ?? '').not.toContain('\0');
    expect(view.key('value') ?? 'x').toMatch(/^[^\0\p{Cs}]{1,200}$/u);
    expect(Math.abs(view.integer('value') ?? 0)).toBeLessThan(2 ** 31);
    expect(Number.isFinite(view.number('value') ?? 0)).toBe(true);
    expect(Date.parse(view.instant('value') ?? '2023')).not.toBeNaN();
  });
});

it('merges any paging of a collection, and notices an item that slipped between pages', () => {
  check(fc.integer({ min: 6, max: 40 }), fc.integer({ min: 1, max: 5 }), (count, size) => {
    const items = Array.from({ length: count }, (_, id) => ({ $ref: `${ROOT}/venues/${id}` }));
    const pagesOf = (list) =>
      Array.from({ length: Math.ceil(count / size) }, (_, page) =>
        JSON.stringify({ count, items: list.slice(page * size, (page + 1) * size) }),
      );
    expect(JSON.parse(mergePages(pagesOf(items))).items).toEqual(items);
    expect(hasShifted(pagesOf(items))).toBe(false);
    expect(hasShifted(pagesOf(items.with(size, items[size - 1])))).toBe(true);
  });
});

describe('a response', () => {
  const venues = addressIn(SPORT, '/venues');
  const read = (body, { status = 200, headers = {}, asked = venues, page = 1 } = {}) =>
    readResponse({ status, headers, body: Buffer.from(body) }, asked, page, 0);

  it('is a document only when it is a 200 with a JSON object of the type asked for', () => {
    const document = fc.dictionary(
      fc.constantFrom('$ref', 'items', 'count', 'pageCount', 'error', 'competitions'),
      anyJson,
    );
    const body = fc.oneof(
      fc.string(),
      fc.oneof(anyJson, document).map((value) => JSON.stringify(value)),
    );
    const status = fc.constantFrom(200, 200, 200, 204, 301, 403, 404, 429, 503);
    const asked = fc.constantFrom(venues, addressIn(SPORT, '/events/1'));
    check(body, status, asked, (body, status, asked) => {
      const outcome = read(body, { status, asked });
      expect(outcome.kind === 'blocked').toBe(status === 403 || status === 429);
      if (outcome.kind !== 'document') return;
      expect([status, outcome.own.documentType]).toEqual([200, asked.documentType]);
      expect(Object.keys(JSON.parse(outcome.body))).not.toEqual([]);
    });
  });

  it('is refused just past the limits of pages and nesting, whatever a later page says of their number', () => {
    expect(read('{"items":[],"pageCount":400}').kind).toBe('document');
    expect(read('{"items":[],"pageCount":401}')).toMatchObject({ kind: 'error', isPermanent: true });
    const nested = (depth) => `{"pageCount":1,"items":${'['.repeat(depth)}${']'.repeat(depth)}}`;
    expect(read(nested(99), { page: 2 }).kind).toBe('document');
    expect(read(nested(100), { page: 2 })).toMatchObject({ kind: 'error', isPermanent: true });
  });
});

it('serves history from the store, and never a copy from before a refresh', () => {
  const time = fc.date({ min: new Date('2023-06-01'), max: new Date('2024-12-01'), noInvalidDate: true });
  const address = addressIn(SPORT, '/seasons/2023/teams/1');
  check(time, time, fc.option(time), (fetchedAt, startedAt, refreshedAt) => {
    const need = { address, seasonYear: 2023, run: { kind: 'season', startedAt, refreshedAt } };
    const isHistory = fetchedAt >= new Date('2024-02-01');
    expect(isFresh({ isFinal: false, fetchedAt }, need, new Date('2025-01-01'))).toBe(
      refreshedAt ? fetchedAt >= refreshedAt : isHistory || fetchedAt >= startedAt,
    );
  });
});
