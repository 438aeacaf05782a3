import { rateTeams } from '@sluice/seasons/reports';
import { expect, it } from 'vitest';

it("finds teams' strengths behind an uneven schedule and a home advantage", () => {
  const offenses = { a: 0.2, b: 0.1, c: -0.1, d: -0.2 };
  const defenses = { a: -0.1, b: 0.1, c: -0.05, d: 0.05 };
  const plays = 100_000;
  const side = (offense, defense, home) => ({
    offense,
    defense,
    home,
    plays,
    epa: plays * (0.05 + offenses[offense] + defenses[defense] + 0.03 * home),
  });
  const games = ['ab', 'ab', 'ab', 'bc', 'ca', 'cd', 'dc', 'db'];
  const ratings = rateTeams(games.flatMap(([home, away]) => [side(home, away, 1), side(away, home, -1)]));
  expect(ratings.map(({ teamId, games }) => [teamId, games])).toEqual(
    Object.entries({ a: 4, b: 5, c: 4, d: 3 }),
  );
  for (const { teamId, offense, defense, net } of ratings) {
    expect(offense).toBeCloseTo(0.05 + offenses[teamId], 2);
    expect(defense).toBeCloseTo(0.05 + defenses[teamId], 2);
    expect(net).toBeCloseTo(offenses[teamId] - defenses[teamId], 2);
  }
});

it('rates nobody in a season with no plays', () => expect(rateTeams([])).toEqual([]));
