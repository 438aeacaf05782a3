import { addressOf, summaryAddress } from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';
import { scratchFolder } from '../support/deployment.js';
import { tableChecksums } from '../support/season-truth.js';
import { BEST_MODE, startSeasons } from './harness.js';

const ESPN = path.join(ROOT, '../shared/espn');
const [CORE, SITE] = ['https://sports.core.api.espn.com', 'https://site.api.espn.com'];

const read = (...parts) => readFileSync(path.join(ESPN, ...parts), 'utf8');
const entriesOf = (folder) =>
  JSON.parse(read(folder, 'manifest.json'))
    .filter((entry) => entry.path)
    .map((entry) => ({ ...entry, file: path.join(ESPN, folder, entry.file) }));

function rowsOf(game) {
  const entry = entriesOf('site-documents').find(({ path }) => path.endsWith(`event=${game}`));
  return projectDocument(addressOf(SITE + entry.path), readFileSync(entry.file, 'utf8')).rows;
}

function correlation(pairs) {
  const mean = (of) => pairs.reduce((sum, pair) => sum + of(pair), 0) / pairs.length;
  const [x, y] = [mean(([a]) => a), mean(([, b]) => b)];
  return (
    mean(([a, b]) => (a - x) * (b - y)) /
    Math.sqrt(mean(([a]) => (a - x) ** 2) * mean(([, b]) => (b - y) ** 2))
  );
}

const valueOf = (rows, who, name) =>
  rows.find((row) => (row.athleteId ?? row.teamId) === who && `${row.category}.${row.name}` === name)?.value;

describe.runIf(existsSync(ESPN))("ESPN's real summaries", () => {
  it("have EPA close to cfbfastR's", () => {
    const pairs = readdirSync(path.join(ESPN, 'epa')).flatMap((file) => {
      const theirs = new Map(JSON.parse(read('epa', file)).map(({ playId, epa }) => [playId, epa]));
      const snaps = rowsOf(path.parse(file).name).plays.filter(
        ({ id, kind }) => theirs.has(id) && !['kickoff', 'try', 'stoppage'].includes(kind),
      );
      return snaps.map(({ id, epa }) => [epa, theirs.get(id)]);
    });
    const valued = pairs.filter(([epa]) => epa !== null);
    expect(valued.length / pairs.length).toBeGreaterThan(0.98);
    expect(correlation(valued)).toBeGreaterThan(0.965);
  });

  it('count repeated plays once, and a live drive once', () => {
    expect(rowsOf('401309542').plays).toHaveLength(199);
    // Its repeats have other clocks. ESPN lists 165, and the box score counts 144.
    expect(
      rowsOf('401309591').plays.filter(({ kind }) => ['rush', 'pass', 'sack'].includes(kind)),
    ).toHaveLength(143);
    const { drives } = rowsOf('401769076');
    expect(new Set(drives.map(({ id }) => id)).size).toBe(drives.length);
  });

  it("give a swapped drive to its plays' team", () => {
    const { drives, plays } = rowsOf('401634773');
    const teams = new Map(drives.map(({ id, teamId }) => [id, teamId]));
    const rushes = plays.filter(({ type }) => type === 'Rush');
    expect(rushes.filter(({ driveId, offenseTeamId }) => teams.get(driveId) !== offenseTeamId)).toEqual([]);
  });

  it('read a try from the words where ESPN gives none', () => {
    const { plays } = rowsOf('401236032');
    const points = { Touchdown: 6, 'Field Goal Good': 3, Safety: 2 };
    const scored = plays
      .filter(({ isScoringPlay }) => isScoringPlay)
      .map(({ type, tryPoints }) => (tryPoints === null ? points[type] : 6 + tryPoints));
    expect(scored.reduce((sum, each) => sum + each)).toBe(50 + 44);
  });

  it("give statistics under the core API's names, and none before a game", () => {
    const football = rowsOf('401628334');
    const moss = (name) => valueOf(football.player_game_statistics, '4431580', `passing.${name}`);
    expect(['completions', 'passingAttempts', 'passingYards'].map(moss)).toEqual([27, 36, 378]);
    expect(valueOf(football.team_game_statistics, '30', 'miscellaneous.possessionTimeSeconds')).toBe(1620);
    expect(valueOf(rowsOf('401585607').player_game_statistics, '2489663', 'general.plusMinus')).toBe(-11);
    const kwan = (name) => valueOf(rowsOf('401472463').player_game_statistics, '41996', `batting.${name}`);
    expect(['atBats', 'runs', 'avg'].map(kwan)).toEqual([4, 1, undefined]);
    expect(rowsOf('401772838').team_game_statistics).toBeUndefined();
  });

  it("keep a pitch's count and a shot's place", () => {
    expect(rowsOf('401472463').plays[3]).toMatchObject({
      ...{ kind: 'pitch', inningHalf: 'Top', outs: 1, balls: 0, strikes: 1, atBatId: '4014724630001' },
      ...{ pitchNumber: 2, pitchType: 'Curve', pitchVelocity: 71 },
    });
    const { plays } = rowsOf('401585607');
    expect(plays[12]).toMatchObject({ kind: 'shot', shotX: 9, shotY: 21, clockSeconds: 605 });
    expect(plays.find(({ text }) => /free throw/.test(text))).toMatchObject({ kind: 'shot', shotX: null });
  });

  it('are all on their real scoreboards', () => {
    for (const { file, path: route } of entriesOf('site-documents').filter(({ path }) =>
      path.includes('scoreboard'),
    )) {
      const [address, body] = [addressOf(SITE + route), readFileSync(file, 'utf8')];
      const games = JSON.parse(body).events.filter(
        ({ competitions }) => competitions[0].type?.abbreviation !== 'ALLSTAR',
      );
      expect(projectDocument(address, body).children).toEqual(
        games.map(({ id }) => summaryAddress(address.sport, id)),
      );
    }
  });

  it('give the same rows before and after the core API, which wins', async () => {
    const documentsDirectory = scratchFolder();
    const entries = ['documents', 'more-documents', 'site-documents'].flatMap(entriesOf);
    const manifest = entries.map((entry) => ({
      ...entry,
      file: path.relative(documentsDirectory, entry.file),
    }));
    writeFileSync(path.join(documentsDirectory, 'manifest.json'), JSON.stringify(manifest));
    const summaries = entries.filter(({ path }) => path.includes('/summary')).map(({ path }) => SITE + path);
    const core = entries
      .filter(({ path }) =>
        /events\/(401628334(\/.*probabilities)?|401547417\/.*(drives|odds|roster|statistics\/0))$/.test(path),
      )
      .map(({ path }) => CORE + path);
    const [seasons, reversed] = await Promise.all(
      [
        [summaries, core],
        [core, summaries],
      ].map(async (groups) => {
        const own = await startSeasons(BEST_MODE, { simulator: { documentsDirectory } });
        for (const uris of groups) {
          await Promise.all(
            uris.map(async (uri) =>
              own.completed(
                (await own.sluice.api('POST', '/api/documents/requests', { uri })).body.correlationId,
              ),
            ),
          );
        }
        return own;
      }),
    );
    const rows = async (text) => (await seasons.sluice.sql(text)).map(Object.values);
    expect(await tableChecksums(seasons.sluice.sql)).toEqual(await tableChecksums(reversed.sluice.sql));
    expect(await rows(`SELECT uri FROM ledger WHERE state = 'failed'`)).toEqual([]);
    expect(
      await rows(
        `SELECT count(*) AS plays, count(summary_time), count(epa) > 140 AS valued FROM plays WHERE contest_id = '401628334'`,
      ),
    ).toEqual([[173, 0, true]]);
    expect(
      await rows(
        `SELECT away_team, away_score, home_score, home_conference FROM games WHERE id = '401628334'`,
      ),
    ).toMatchObject([['USC Trojans', 27, 20, null]]);
    expect(
      await rows(`SELECT offense_team_id, count(*) FROM football_plays
      WHERE contest_id = '401547417' AND down = 4 AND kind IN ('rush', 'pass', 'sack') GROUP BY 1 ORDER BY 1`),
    ).toEqual([
      ['1', 4],
      ['9', 1],
    ]);
    expect(
      await rows(
        `SELECT spread, home_money_line FROM odds WHERE contest_id = '401547417' AND provider_id = '58'`,
      ),
    ).toEqual([[-2.5, -155]]);
    expect(await seasons.count(`win_probabilities WHERE contest_id = '401628334'`)).toBe(174);
    expect(
      await rows(
        `SELECT contest_id, code FROM game_gaps WHERE contest_id NOT IN ('401309542', '401282717') ORDER BY 1, 2`,
      ),
    ).toEqual([
      ['401021675', 'no_plays'],
      ['401117914', 'plays_disagree'],
      ['401117914', 'plays_end_early'],
      ['401117914', 'plays_missing'],
      ['401236032', 'plays_disagree'],
      ['401309591', 'plays_disagree'],
      ['401404157', 'plays_disagree'],
      ['401634773', 'plays_disagree'],
    ]);
  });
});
