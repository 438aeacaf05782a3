import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';
import { scratchFolder } from '../support/deployment.js';
import { BEST_MODE, createSeasons, SEASON_SERVICES } from './harness.js';

const ESPN = path.join(ROOT, '../shared/espn');

describe.runIf(existsSync(ESPN))('real games of basketball, baseball, hockey and the NFL', () => {
  let seasons;
  const rows = async (text) => (await seasons.sluice.sql(text)).map(Object.values);

  beforeAll(async () => {
    const documentsDirectory = scratchFolder();
    const manifest = ['site-documents', 'league-documents']
      .flatMap((folder) =>
        JSON.parse(readFileSync(path.join(ESPN, folder, 'manifest.json'), 'utf8')).map((entry) => ({
          ...entry,
          file: path.relative(documentsDirectory, path.join(ESPN, folder, entry.file)),
        })),
      )
      .filter((entry) => /(basketball|baseball|hockey).*summary|=(401547417|401671491)$/.test(entry.path));
    writeFileSync(path.join(documentsDirectory, 'manifest.json'), JSON.stringify(manifest));
    seasons = await createSeasons(BEST_MODE, { simulator: { documentsDirectory } });
    await seasons.sluice.up(SEASON_SERVICES);
    await Promise.all(
      manifest.map(async (entry) => {
        const { body } = await seasons.sluice.api('POST', '/api/documents/requests', {
          uri: `https://site.api.espn.com${entry.path}`,
        });
        await seasons.completed(body.correlationId);
      }),
    );
  });
  afterAll(() => seasons.close());

  it('add up to their final scores, with a gap only where the plays lack assists', async () => {
    const sums = await rows(`
      SELECT contest_id, team_id, sum(points)::integer FROM (
        SELECT contest_id, team_id, points FROM basketball_shots WHERE is_made
        UNION ALL SELECT contest_id, team_id, runs FROM baseball_at_bats
        UNION ALL SELECT contest_id, team_id, 1 FROM hockey_goals) scores GROUP BY 1, 2 ORDER BY 1, 2`);
    expect(sums).toHaveLength(18);
    expect(sums).toEqual(
      await rows(
        `SELECT contest_id, team_id, score FROM competitors WHERE sport <> 'FootballNfl' ORDER BY 1, 2`,
      ),
    );
    expect(await rows(`SELECT detail FROM game_gaps WHERE sport <> 'FootballNfl'`)).toEqual([
      [
        expect.stringMatching(
          /^The plays of game 290710041 give Syracuse Orange 14 assists, and the box score has 20\./,
        ),
      ],
    ]);
  });

  it("give each player the box score's shots, assists, hits and goals", async () => {
    const count = (view, role, condition) =>
      `(SELECT count(*) FROM ${view} play WHERE play.contest_id = box.contest_id AND ${role}_id = athlete_id AND ${condition})`;
    const off = (game, conditions) =>
      rows(`SELECT athlete FROM ${game}_player_box_scores box
            WHERE contest_id NOT IN (SELECT contest_id FROM game_gaps) AND (${conditions.join(' OR ')})`);
    expect(
      await off('basketball', [
        `field_goals_attempted <> ${count('basketball_shots', 'shooter', 'points > 1')}`,
        `three_pointers_attempted <> ${count('basketball_shots', 'shooter', 'points = 3')}`,
        `free_throws_made <> ${count('basketball_shots', 'shooter', 'is_free_throw AND is_made')}`,
        `assists <> ${count('basketball_shots', 'assister', 'true')}`,
      ]),
    ).toEqual([]);
    expect(
      await off('baseball', [
        `hits <> ${count('baseball_at_bats', 'batter', 'is_hit')}`,
        `walks <> ${count('baseball_at_bats', 'batter', `result LIKE '%Walk'`)}`,
        `pitching_strikeouts <> ${count('baseball_at_bats', 'pitcher', `result = 'Strikeout'`)}`,
      ]),
    ).toEqual([]);
    expect(
      await off('hockey', [
        `goals <> ${count('hockey_goals', 'scorer', 'true')}`,
        `shots <> ${count('hockey_shots', 'shooter', 'is_on_goal')}`,
        `saves <> ${count('hockey_shots', 'goalie', `result = 'saved'`)}`,
      ]),
    ).toEqual([]);
  });

  it('have a row for each plate appearance, and no pitch with three out', async () => {
    expect(await rows('SELECT contest_id, count(*) FROM baseball_at_bats GROUP BY 1 ORDER BY 1')).toEqual([
      ['401472463', 75],
      ['401581100', 76],
    ]);
    expect(await rows('SELECT DISTINCT outs FROM baseball_pitches ORDER BY 1')).toEqual([[0], [1], [2]]);
    expect(
      await rows(
        `SELECT batter, team, outs_before, on_first_id, on_third_id, result, runs FROM baseball_at_bats WHERE id = '4014724630604'`,
      ),
    ).toEqual([
      [expect.stringMatching(/^Andr.s Gim.nez$/), 'Cleveland Guardians', 1, '32517', '32801', 'Single', 1],
    ]);
  });

  it('give a hockey goal its helpers, strength and distance', async () => {
    expect(
      await rows(
        `SELECT scorer, assister, second_assister, strength, distance FROM hockey_goals WHERE contest_id = '401559593' ORDER BY ordinal LIMIT 1`,
      ),
    ).toEqual([['Sebastian Aho', 'Seth Jarvis', 'Jaccob Slavin', 'even_strength', 33]]);
  });

  it("give a player's line with its date, opponent and result", async () => {
    expect(
      await rows(
        `SELECT date::text, opponent, result, minutes, points, field_goal_pct FROM basketball_player_box_scores WHERE athlete_id = '2489663'`,
      ),
    ).toEqual([['2024-03-17', 'Orlando Magic', 'L', 26, 11, 62.5]]);
  });

  it('name the conferences and divisions of the NFL', async () => {
    expect(
      await rows(
        `SELECT DISTINCT conference, division FROM team_conferences WHERE sport = 'FootballNfl' ORDER BY 2`,
      ),
    ).toEqual(
      ['NFC North', 'NFC South', 'NFC West'].map((division) => ['National Football Conference', division]),
    );
  });
});
