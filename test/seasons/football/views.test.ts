import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createSeasons, RUNS, TINY } from '../harness.js';

let seasons, sql;

beforeAll(async () => {
  seasons = await createSeasons('in-process', {
    simulator: { size: { ...TINY, athletes: 40, statisticsPerTeam: 12 } },
  });
  ({ sql } = seasons.sluice);
});
afterAll(() => seasons.close());

describe.each([
  ['FootballNcaa', 2021, 'summary'],
  ['FootballNfl', 2022, 'full'],
])('%s %i in %s detail', (sport, seasonYear, detail) => {
  const ofSeason = (text) =>
    sql(text.replaceAll('SEASON', 'sport = $1 AND season_year = $2'), [sport, seasonYear]);
  let run;

  beforeAll(async () => {
    run = await seasons.source({ sport, seasonYear, detail });
  });

  it("has each player's catches and yards as the box scores have them, and no gap", async () => {
    const boxed = await ofSeason(`SELECT athlete, max(total) FILTER (WHERE name = 'receptions') AS receptions,
      max(total) FILTER (WHERE name = 'receivingYards') AS target_yards FROM player_season_statistics
      WHERE SEASON GROUP BY athlete_id, athlete HAVING max(total) FILTER (WHERE name = 'receptions') > 0 ORDER BY athlete_id`);
    expect(boxed.length).toBeGreaterThan(8);
    expect(
      await ofSeason(
        'SELECT athlete, receptions, target_yards FROM football_player_seasons WHERE SEASON AND receptions > 0 ORDER BY athlete_id',
      ),
    ).toEqual(boxed);
    expect(await ofSeason('SELECT detail FROM game_gaps WHERE SEASON')).toEqual([]);
  });

  it('names and values every rush, pass and sack', async () => {
    expect(
      await ofSeason(`SELECT id FROM football_plays WHERE SEASON AND kind IN ('rush', 'pass', 'sack')
        AND num_nulls(coalesce(passer, rusher), yards_gained, epa, is_success, is_no_play, is_first_down) > 0`),
    ).toEqual([]);
  });

  it("has drives whose points add up to each side's score", async () => {
    expect(
      await ofSeason(
        `SELECT contest_id, offense_team_id AS team_id, sum(points) AS score FROM football_drives WHERE SEASON GROUP BY 1, 2 ORDER BY 1, 2`,
      ),
    ).toEqual(
      await ofSeason(
        'SELECT contest_id, team_id, score FROM competitors WHERE SEASON AND score IS NOT NULL ORDER BY 1, 2',
      ),
    );
    expect(
      await ofSeason(
        `SELECT DISTINCT result, points FROM football_drives WHERE SEASON AND points > 0 ORDER BY 2`,
      ),
    ).toEqual([
      { result: 'field_goal', points: 3 },
      { result: 'touchdown', points: 7 },
    ]);
  });

  it('credits a change in win probability to the offence', async () => {
    const [{ scores, others }] = await ofSeason(`SELECT min(wpa) FILTER (WHERE offense_points > 0) AS scores,
      max(abs(wpa)) FILTER (WHERE offense_points = 0) AS others FROM football_plays WHERE SEASON AND win_probability_before < 0.9`);
    // The simulator's probability moves only with the score.
    expect(scores).toBeGreaterThan(0);
    expect(others).toBe(0);
  });

  it('rates every team that played, until the run is rolled back', async () => {
    expect(await ofSeason('SELECT team_id, games FROM team_ratings WHERE SEASON ORDER BY 1')).toEqual(
      await ofSeason('SELECT team_id, games FROM standings WHERE SEASON ORDER BY 1'),
    );
    expect(
      (await seasons.sluice.api('POST', `${RUNS}/${run.correlationId}/rollback`, { dryRun: false })).status,
    ).toBe(200);
    expect(await ofSeason('SELECT FROM team_ratings WHERE SEASON')).toEqual([]);
  });
});

describe('a stored season', () => {
  let run;
  beforeAll(async () => {
    run = await seasons.source({ seasonYear: 2019, detail: 'summary' });
  });

  it('has a gap where plays and box score are over ten yards apart', async () => {
    const [{ contest_id: game, team_id: team, value }] =
      await sql(`SELECT contest_id, team_id, value FROM team_game_statistics
      WHERE name = 'rushingYards' AND contest_id IN (SELECT id FROM contests WHERE season_year = 2019) ORDER BY 1, 2 LIMIT 1`);
    const gapsWith = async (yards) => {
      await sql(
        `UPDATE team_game_statistics SET value = $3 WHERE (contest_id, team_id, name) = ($1, $2, 'rushingYards')`,
        [game, team, yards],
      );
      await seasons.sluice.api('POST', `${RUNS}/${run.correlationId}/verify`, {});
      return sql('SELECT code, detail FROM game_gaps WHERE contest_id = $1', [game]);
    };
    expect(await gapsWith(value + 11)).toEqual([
      {
        code: 'plays_disagree',
        detail: expect.stringContaining(
          `${value} rushing yards, 11 fewer than the box score's ${value + 11}.`,
        ),
      },
    ]);
    expect(await gapsWith(value + 10)).toEqual([]);
  });

  it('asks for a rebuild if an earlier release wrote its plays', async () => {
    const kinds = async () =>
      (await seasons.sluice.api('GET', '/api/overview')).body.warnings.map(({ kind }) => kind);
    expect(await kinds()).not.toContain('rebuildNeeded');
    await sql('UPDATE plays SET offense_points = NULL WHERE ordinal = 1');
    expect(await kinds()).toContain('rebuildNeeded');
  });
});

it.each(['football_plays', 'football_drives', 'football_player_seasons', 'team_ratings'])(
  'the reference defines every column of %s',
  async (view) => {
    const sections = readFileSync(
      new URL('../../../docs/reference/tables.md', import.meta.url),
      'utf8',
    ).split('\n### ');
    const section = sections.find((each) => each.startsWith('Football') && each.includes(`\`${view}\``));
    const columns = await sql(
      'SELECT attname::text AS name FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0',
      [view],
    );
    expect(columns.filter(({ name }) => !section.includes(`\`${name}\``))).toEqual([]);
  },
);
