import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { addressOf, ESPN_ORIGIN } from '@sluice/seasons/espn';
import { ROOT } from '../support/cli.js';
import { BEST_MODE, createSeasons, ESPN, SEASON_SERVICES } from './harness.js';

const FOLDER = path.join(ROOT, '../shared/espn/documents');

describe.runIf(existsSync(FOLDER))("ESPN's real documents", () => {
  let seasons;
  const rows = (text) => seasons.sluice.sql(text);

  beforeAll(async () => {
    seasons = await createSeasons(BEST_MODE, { simulator: { documentsDirectory: FOLDER } });
    await seasons.sluice.up(SEASON_SERVICES);
  });
  afterAll(() => seasons.close());

  it('bring USC at LSU to SQL', async () => {
    await seasons.sluice.json(['fetch', `${ESPN}/events/401628334`, '--wait']);
    const game = await rows(`
      SELECT away.display_name AS away, home.display_name AS home, venues.name AS venue, start_time, winner_team_id,
             (SELECT count(*) FROM drives) AS drives, (SELECT count(DISTINCT id) FROM plays) AS plays
      FROM contests JOIN venues ON venues.id = venue_id
      JOIN team_seasons home ON home.id = home_team_id JOIN team_seasons away ON away.id = away_team_id`);
    expect(game).toEqual([
      {
        ...{
          away: 'USC Trojans',
          home: 'LSU Tigers',
          venue: 'Allegiant Stadium',
          start_time: new Date('2024-09-01T23:30Z'),
        },
        ...{ winner_team_id: '30', drives: 21, plays: 173 },
      },
    ]);
    expect(await rows('SELECT away_score, home_score FROM plays ORDER BY ordinal DESC LIMIT 1')).toEqual([
      { away_score: 27, home_score: 20 },
    ]);
  });

  it('all go through their parsers into the tables', async () => {
    const manifest = JSON.parse(readFileSync(path.join(FOLDER, 'manifest.json'), 'utf8'));
    const addresses = manifest.flatMap((entry) =>
      entry.path ? addressOf(new URL(entry.path, ESPN_ORIGIN).href) : [],
    );
    const used = addresses.filter(({ documentType }) => documentType !== 'Other');
    expect(used.length).toBeGreaterThan(35);
    for (const { uri } of used) {
      const { correlationId } = (await seasons.sluice.api('POST', '/api/documents/requests', { uri })).body;
      await seasons.completed(correlationId);
    }
    const outcomes = await seasons.sluice.sql('SELECT DISTINCT state FROM ledger WHERE hash = ANY($1)', [
      used.map(({ hash }) => hash),
    ]);
    expect(outcomes).toEqual([{ state: 'processed' }]);
    expect(await rows(`SELECT uri, reason FROM ledger WHERE state = 'failed'`)).toEqual([]);

    expect(
      await rows(`SELECT display_name, jersey, position, team_id FROM athlete_seasons JOIN athletes USING (sport)
      WHERE id = athlete_id AND id IN ('4426333', '33192') ORDER BY 1`),
    ).toEqual([
      { display_name: 'Aaron Judge', jersey: '99', position: 'RF', team_id: '10' },
      { display_name: 'John Emery Jr.', jersey: '22', position: 'RB', team_id: '99' },
    ]);
    expect(
      await rows(`SELECT team_id, first_place_votes FROM rankings WHERE season_year = 2012 AND rank = 1`),
    ).toEqual([{ team_id: '87', first_place_votes: 60 }]);
    expect(await rows(`SELECT state, home_score FROM contests WHERE id = '401752667'`)).toEqual([
      { state: 'pre', home_score: null },
    ]);
    expect(await seasons.count(`athletes WHERE id LIKE '-%'`)).toBe(0);
    for (const table of ['roster_entries', 'team_game_statistics', 'player_game_statistics']) {
      expect(
        await seasons.count(`${table} WHERE contest_id = '401752687' AND team_id = '99'`),
      ).toBeGreaterThan(20);
    }
    expect((await rows('SELECT DISTINCT sport FROM athletes')).length).toBe(4);
  });
});
