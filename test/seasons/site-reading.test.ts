import { addressOf, firstScoreboards, scoreboardAddress, summaryAddress } from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';
import { expect, it } from 'vitest';
import { readResponse } from '../../apps/espn-fetcher/src/fetching/read-response.js';
import { isFresh } from '../../apps/espn-fetcher/src/requests/freshness.js';
import { startEspnSimulator } from '../../apps/simulator/src/index.js';

const NFL = '/apis/site/v2/sports/football/nfl';
const DAY_MS = 86_400_000;

it('gives every spelling of a site address one identity, with its query', () => {
  for (const host of ['https://site.api.espn.com', 'http://site.web.api.espn.com'])
    expect(addressOf(`${host}${NFL}/Summary/?region=us&EVENT=7`)).toEqual(summaryAddress('FootballNfl', '7'));
  expect(
    addressOf(`https://site.api.espn.com${NFL}/scoreboard?week=1&limit=9&seasontype=2&dates=2023`),
  ).toEqual(firstScoreboards('FootballNfl', 2023, 'All')[0]);
  for (const rest of ['summary', 'summary?event=x', 'scoreboard?dates=20230901-20230930', 'news'])
    expect(addressOf(`https://site.api.espn.com${NFL}/${rest}`)).toBeUndefined();
});

it.each([
  [0, 31],
  [24, 0],
  [25, 31],
  [499, 0],
  [500, 31],
])('asks a month with %i games again for %i days', (length, days) => {
  const events = Array.from({ length }, (_, id) => ({ id, season: { year: 2023 } }));
  const { children } = projectDocument(
    scoreboardAddress('BaseballMlb', { dates: '202303' }),
    JSON.stringify({ events }),
  );
  const daily = children.filter(({ documentType }) => documentType === 'Scoreboard').map(({ path }) => path);
  expect(daily).toEqual(Array.from({ length: days }, (_, day) => `/scoreboard?dates=${20230301 + day}`));
});

it.each([
  [true, ['20230302']],
  [false, ['20230301', '20230303']],
])(
  "asks an empty month again for its calendar's days, where the calendar lists game days: %s",
  (isWhitelist, days) => {
    const league = {
      calendarIsWhitelist: isWhitelist,
      calendarStartDate: '2023-02-20T08:00Z',
      calendarEndDate: '2023-03-03T07:59Z',
      calendar: ['2023-03-02T08:00Z'],
    };
    const read = (dates) =>
      projectDocument(
        scoreboardAddress('BaseballMlb', { dates }),
        JSON.stringify({ leagues: [league], events: [] }),
      );
    expect(read('202303').children.map(({ path }) => path.slice(-8))).toEqual(days);
    expect(read('202304')).toMatchObject({ children: [], doubt: undefined });
  },
);

it.each([
  [6, false],
  [7, true],
])('takes a game that was read %i days after it as settled: %s', (days, isSettled) => {
  const start = Date.parse('2023-09-10T17:00Z');
  const game = { date: '2023-09-10T17:00Z', competitors: [{ winner: true }] };
  const bodies = [
    [summaryAddress('FootballNfl', '7'), { header: { competitions: [game] } }],
    [
      addressOf('https://sports.core.api.espn.com/v2/sports/football/leagues/nfl/events/7'),
      { competitions: [game] },
    ],
  ];
  for (const [address, body] of bodies) {
    const fetchedAt = new Date(start + days * DAY_MS);
    const { isSettledGame } = readResponse(
      { status: 200, headers: {}, body: Buffer.from(JSON.stringify(body)) },
      address,
      1,
      +fetchedAt,
    );
    const run = { kind: 'recurring', startedAt: new Date(+fetchedAt + DAY_MS) };
    expect(
      isFresh({ isFinal: isSettledGame, fetchedAt }, { address, seasonYear: 2023, run }, run.startedAt),
    ).toBe(isSettled);
  }
});

it('drops a play that comes again, and keeps offsetting penalties', () => {
  const spot = (down) => ({ down, distance: 10, yardsToEndzone: 60, team: { id: '1' } });
  const play = (type, clock, down, endDown) => ({
    type: { text: type },
    text: type,
    clock: { displayValue: clock },
    period: { number: 1 },
    start: spot(down),
    end: spot(endDown),
  });
  const filler = Array.from({ length: 20 }, (_, minute) => play(`Rush ${minute}`, `1:${minute + 10}`, 1, 2));
  const twice = [play('Penalty', '9:00', 1, 1), play('Pass Incompletion', '8:00', 1, 2)].flatMap((each) => [
    each,
    each,
  ]);
  const plays = [...twice, play('Pass Incompletion', '8:00', 2, 3), ...filler].map((each, id) => ({
    ...each,
    id,
  }));
  const summary = {
    header: { season: { year: 2023 }, competitions: [{}] },
    drives: { previous: [{ id: '1', plays }] },
  };
  const { rows } = projectDocument(summaryAddress('FootballNfl', '7'), JSON.stringify(summary));
  expect(rows.plays.slice(0, 5).map(({ id }) => id)).toEqual(['0', '1', '2', '4', '5']);
});

it("has the site API's traps in the simulator", async ({ onTestFinished }) => {
  const espn = await startEspnSimulator({ size: { teams: 30, games: 600 } });
  onTestFinished(espn.close);
  const get = (query, agent = 'sluice/1.0 (+https://example.org)') =>
    fetch(`${espn.url}${NFL}/scoreboard?${query}`, { headers: { 'user-agent': agent } });
  const count = async (query) => (await (await get(query)).json()).events.length;
  expect([await count('dates=2023&limit=500'), await count('dates=2023&limit=501')]).toEqual([500, 25]);
  expect((await get('dates=20230901-20230930')).status).toBe(400);
  expect((await get('dates=2023', 'sluice/1.0')).status).toBe(403);
});
