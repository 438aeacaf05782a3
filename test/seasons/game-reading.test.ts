import { firstScoreboards } from '@sluice/seasons/espn';
import { describe, expect, it } from 'vitest';
import { people, rowsOf } from './invented-games.js';

describe('basketball', () => {
  const shot = (sport, text, more) =>
    rowsOf(sport, {
      plays: [{ text, shootingPlay: true, team: { id: '1' }, participants: people('10', '11'), ...more }],
    }).plays[0];

  it.each([
    ['BasketballNba', 'A misses free throw 1 of 2', {}, 1],
    ['BasketballNba', 'A misses 26-foot step back jumpshot', {}, 3],
    ['BasketballNba', 'A misses jumper', { coordinate: { x: 3, y: 1 } }, 3],
    ['BasketballNba', 'A misses 23-foot jumper', { coordinate: { x: 25, y: 23 } }, 2],
    ['BasketballWnba', 'A misses 23-foot jumper', { coordinate: { x: 25, y: 23 } }, 3],
    ['BasketballNba', 'A misses jumper', { pointsAttempted: 3 }, 3],
    ['BasketballNcaaMen', 'A missed Three Point Jumper.', {}, 3],
    ['BasketballNcaaWomen', 'A missed Jumper.', { scoreValue: 2 }, 2],
  ])('in %s, values "%s" %j at %i', (sport, text, more, shotPoints) => {
    expect(shot(sport, text, more)).toMatchObject({
      shotPoints,
      shotResult: 'missed',
      offensePoints: 0,
      assisterId: null,
    });
  });

  it('tells an assister from a blocker', () => {
    expect(
      shot('BasketballNba', 'A makes 9-foot jumper (B assists)', { scoringPlay: true, scoreValue: 2 }),
    ).toMatchObject({
      shooterId: '10',
      assisterId: '11',
      blockerId: null,
      offensePoints: 2,
      shotDistance: 9,
    });
    expect(shot('BasketballNba', "B blocks A 's layup")).toMatchObject({
      shooterId: '10',
      assisterId: null,
      blockerId: '11',
    });
  });

  it('lists the NBA from September, and college by day with its tournaments', () => {
    expect(firstScoreboards('BasketballNba', 2025, 'All')[0].path).toBe('/scoreboard?dates=202409');
    const college = firstScoreboards('BasketballNcaaMen', 2025, 'All').map(({ path }) => path);
    expect(college).toEqual(
      expect.arrayContaining(
        ['20241104&groups=50', '20250318&groups=100', '20250407&groups=100'].map(
          (query) => `/scoreboard?dates=${query}`,
        ),
      ),
    );
  });
});

describe('baseball', () => {
  const roles = (named) => Object.entries(named).map(([type, id]) => ({ type, athlete: { id } }));
  function turn(atBatId, runners, outs, rows) {
    const common = { atBatId, outs, period: { number: 9, type: 'Bottom' }, scoreValue: 2 };
    const participants = roles({ pitcher: '50', batter: atBatId, ...runners });
    return [{ type: { text: 'Start Batter/Pitcher' } }, ...rows].map((row) => ({
      ...common,
      participants,
      ...row,
    }));
  }
  const pitch = (homeScore) => ({ summaryType: 'P', homeScore });
  const result = (type, text, homeScore) => ({
    type: { text: 'Play Result' },
    alternativeType: { text: type },
    text,
    homeScore,
  });
  const byRunner = (...facts) => ({ ...result(...facts), participants: roles({ pitcher: '50' }), outs: 0 });
  const { plays } = rowsOf('BaseballMlb', {
    plays: [
      ...turn('1', {}, 0, [pitch(0), result('Ball', 'A walked.', 0)]),
      ...turn('2', { onFirst: '1' }, 0, [pitch(2), pitch(0), result('Home\u00a0Run', 'B went deep.', 2)]),
      ...turn('3', { onFirst: '9' }, 2, [
        pitch(2),
        byRunner('Caught Stealing', 'Z caught stealing second.', 2),
        pitch(2),
        result('Strike Looking', 'C struck out looking.', 2),
      ]),
      ...turn('4', { onThird: '8' }, 2, [pitch(2), byRunner('Wild Pitch', 'Y scored on wild pitch.', 3)]),
    ],
  });

  it('gives each at-bat its result, its runs once, and what stood before it', () => {
    const atBats = plays.filter(({ atBatResult }) => atBatResult);
    expect(
      atBats.map((row) => [row.batterId, row.atBatResult, row.offensePoints, row.outsBefore, row.onFirstId]),
    ).toEqual([
      ['1', 'Walk', 0, 0, null],
      ['2', 'Home Run', 2, 0, '1'],
      ['3', 'Strikeout', 0, 0, '9'],
      ['4', 'Not Completed', 1, 2, null],
    ]);
  });

  it('gives each pitch the outs before it', () => {
    expect(plays.filter(({ kind }) => kind === 'pitch').map(({ outsBefore }) => outsBefore)).toEqual([
      0, 0, 0, 0, 1, 2,
    ]);
  });
});

describe('hockey', () => {
  const play = (text, team, number, x) => ({
    type: { text },
    team: { id: team },
    period: { number },
    coordinate: { x, y: 0 },
    shootingPlay: true,
    participants: people('10', '11'),
  });
  const plays = [
    play('Hit', '1', 1, 0),
    play('Goal', '1', 1, -69),
    play('Blocked', '2', 1, -49),
    play('Shot', '1', 1, 11),
    play('Goal', '2', 5, 80),
  ];
  const shotsIn = (type) => rowsOf('HockeyNhl', { type, plays }).plays.filter(({ shotResult }) => shotResult);

  it('gives a blocked shot to its shooter, and measures to the net that he attacks', () => {
    expect(
      shotsIn(2)
        .slice(0, 3)
        .map((row) => [row.shotResult, row.offenseTeamId, row.shotDistance]),
    ).toEqual([
      ['goal', '1', 20],
      ['blocked', '1', 40],
      ['saved', '1', 100],
    ]);
  });

  it('takes a fifth period for a shoot-out, except in the play-offs', () => {
    expect(shotsIn(2).at(-1)).toMatchObject({ isShootout: true, offensePoints: 0 });
    expect(shotsIn(3).at(-1)).toMatchObject({ isShootout: false, offensePoints: 1 });
  });
});

it('flags a spread that the other lines contradict, and takes a money line of 0 for none', () => {
  const line = (id, spread, home, away) => ({
    provider: { id },
    spread,
    homeTeamOdds: { moneyLine: home },
    awayTeamOdds: { moneyLine: away },
  });
  const { odds } = rowsOf('FootballNcaa', {
    pickcenter: [line('1', 4, -186, 153), line('2', -4, 0, 0), line('3', 1, 0, 0)],
  });
  expect(odds.map((row) => [row.spread, row.isSpreadReversed, row.homeMoneyLine])).toEqual([
    [4, true, -186],
    [-4, false, null],
    [1, false, null],
  ]);
});

it("reads an NFL team's division from today's standings, but not for a season before they were drawn", () => {
  const table = {
    header: '2024 NFC North Standings',
    href: '/standings/_/group/10',
    standings: { entries: [{ id: '1' }] },
  };
  const rowsIn = (year) => rowsOf('FootballNfl', { year, standings: { groups: [table] } });
  expect(rowsIn(2002)).toMatchObject({
    group_seasons: [{ name: 'National Football Conference' }, { id: '10', name: 'NFC North' }],
    group_teams: [{ groupId: '10', teamId: '1' }],
  });
  expect(rowsIn(2001).group_teams).toBeUndefined();
});
