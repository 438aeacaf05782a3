import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/deployment.js';
import { BEST_MODE, createSeasons, TINY } from './harness.js';

const READERS = {
  csv: (file) => parse(readFileSync(file), { columns: true }),
  jsonl: (file) => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(JSON.parse),
  parquet: async (file) => parquetReadObjects({ file: await asyncBufferFromFile(file) }),
};

describe('export season', () => {
  let seasons, truth;

  beforeAll(async () => {
    // Enough statistics to need several pages.
    seasons = await createSeasons(BEST_MODE, {
      simulator: { size: { ...TINY, games: 14, statisticsPerTeam: 1000 } },
    });
    await seasons.sluice.json(['source', '2022-2023', '--wait']);
    await seasons.sluice.sql(`UPDATE venues SET name = '=HYPERLINK("x"), São Paulo'`);
    await seasons.sluice.up('provider-api');
    truth = seasons.espn.truth('FootballNcaa', 2023, 'Fbs');
  });
  afterAll(() => seasons.close());

  it.each(Object.keys(READERS))('writes one season as %s, with ids intact', async (format) => {
    const out = scratchFolder();
    await seasons.sluice.json(['export', 'season', '2023', '--format', format, '--out', out]);
    const read = (table) => READERS[format](path.join(out, `${table}.${format}`));

    expect((await read('plays')).map(({ id }) => id).sort()).toEqual(
      truth.games.flatMap(({ playIds }) => playIds).sort(),
    );
    const statistics = truth.games.reduce(
      (total, { home, away }) => total + home.statisticCount + away.statisticCount,
      0,
    );
    expect([statistics > 20_000, (await read('team_game_statistics')).length]).toEqual([true, statistics]);
    const game = (await read('contests')).find(({ id }) => id === truth.games[0].id);
    expect(new Date(game.start_time).toISOString()).toBe(truth.games[0].date);
    expect((await read('venues'))[0].name).toBe(`${format === 'csv' ? "'" : ''}=HYPERLINK("x"), São Paulo`);
    expect(await read('rankings')).toEqual([]);

    for (const table of ['venues', 'games', 'team_game_statistics']) {
      const response = await fetch(
        `${seasons.sluice.url}/api/season-data/${table}/export?seasonYear=2023&format=${format}`,
      );
      const downloaded = Buffer.from(await response.arrayBuffer());
      expect(downloaded.equals(readFileSync(path.join(out, `${table}.${format}`))), table).toBe(true);
    }
  });

  it('says so when the season is not there', async () => {
    const refused = await seasons.sluice.run(['export', 'season', '1999', '--out', scratchFolder()]);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('FootballNcaa 1999 is not in the tables'),
    });
  });
});
