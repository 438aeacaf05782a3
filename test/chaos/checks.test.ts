import { describe, expect, it } from 'vitest';
import { CHECKS } from './checks.js';

const espnRequest = (at, address = '/teams') => ({ at, address, path: address });
const outletRequest = (at, address, more = {}) => ({ at, address, host: 'a', isArticle: true, ...more });

const soundRun = () => ({
  workLeft: [],
  crashes: [],
  tables: { documents: ['d'], articles: ['a'] },
  events: [
    { id: '1', key: 'season.completed.espn.football-ncaa', subject: '2023', createdAt: new Date(100) },
  ],
  seenIds: new Set(['1']),
  tiers: [{ tier: 'venue', completedAt: new Date(90), lastWriteAt: new Date(80) }],
  requests: {
    espn: [espnRequest(50)],
    news: [outletRequest(0, 'a/feed', { isArticle: false }), outletRequest(500, 'a/1')],
  },
  inFlight: { espn: 0, news: 0 },
  outletsOf: { brisk: [{ host: 'a' }] },
  longestStallMs: 0,
  deadLetters: [{ queue: 'q', body: 'bad-1', reason: 'Malformed' }],
  badMessages: [{ mark: 'bad-1', mayBeLost: false }],
});

const failedChecks = (run) =>
  Object.keys(CHECKS).filter((name) => CHECKS[name](run, soundRun()).problems.length > 0);

const burst = Array.from({ length: 160 }, (_, index) => ({ ...espnRequest(60 + index), fault: '500' }));

const DAMAGE: [string, RegExp, (run) => unknown][] = [
  ['work that is left', /finishes/, (run) => run.workLeft.push('1 links')],
  ['a crash', /finishes/, (run) => run.crashes.push('espn-fetcher')],
  ['a lost row', /tables/, (run) => run.tables.articles.pop()],
  ['a doubled row', /tables/, (run) => run.tables.articles.push('a')],
  ['an unseen event', /event/, (run) => run.seenIds.clear()],
  ['a second announcement', /event/, (run) => run.events.push(run.events[0])],
  ['a fetch after completion', /early/, (run) => (run.requests.espn[0].at = 101)],
  ['a write after completion', /early/, (run) => (run.tiers[0].lastWriteAt = new Date(91))],
  ['a burst at ESPN', /pace/, (run) => run.requests.espn.push(...burst)],
  ['a short gap', /pace/, (run) => (run.requests.news[1].at = 399)],
  ['an ignored 429', /pace/, (run) => (run.requests.news[0].fault = '429')],
  ['a repeat at ESPN', /Repeated/, (run) => run.requests.espn.push(espnRequest(90))],
  ['a repeat at an outlet', /Repeated/, (run) => run.requests.news.push(outletRequest(2000, 'a/1'))],
  ['a sound dead letter', /dead/, (run) => run.deadLetters.push({ body: '{}' })],
  ['a bad message that vanished', /dead/, (run) => run.deadLetters.pop()],
];

describe("the chaos run's checks", () => {
  it('pass a sound run', () => expect(failedChecks(soundRun())).toEqual([]));

  it.each(DAMAGE)('notice %s', (_, check, damage) => {
    const run = soundRun();
    damage(run);
    expect(failedChecks(run)).toEqual([expect.stringMatching(check)]);
  });
});
