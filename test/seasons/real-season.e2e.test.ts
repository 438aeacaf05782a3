import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';
import {
  playsAgainstBoxScores,
  REAL_SEASONS,
  RECORD_BOOKS,
  recordsInViews,
  unpackSeason,
} from '../support/real-season.js';
import { until } from '../support/until.js';
import { BEST_MODE, createSeasons, SEASON_SERVICES } from './harness.js';

const PATIENCE_MS = 600_000;
const QUESTIONS = [
  ...readFileSync(path.join(ROOT, 'docs/guides/query-a-season.md'), 'utf8').matchAll(
    /^## (.+)\n+```sql\n([^`]+)```/gm,
  ),
];

/** Something of each answer's first row. */
const ANSWERS = [
  { athlete: 'Michael Penix Jr.', yards: 4903 },
  { conference: 'American Athletic Conference', team: 'SMU Mustangs', conference_wins: 8 },
  { team: 'Michigan Wolverines', wins: 15 },
  { athlete: 'Jayden Daniels', dropbacks: 337 },
  { offense: 'Baylor Bears', tries: 48 },
  { team: 'Oregon Ducks' },
  { offense: 'Oregon Ducks', drives: 90 },
  { defense: 'Clemson Tigers' },
  { winner: 'Texas State Bobcats' },
  { lowest_chance: 0 },
  { team: 'LSU Tigers', converted: 71 },
  { name: 'Louisville Cardinals at Georgia Tech Yellow Jackets', code: 'no_plays' },
];

describe.runIf(existsSync(REAL_SEASONS))('the real season of 2023, killed midway', () => {
  let folder, seasons, run;

  beforeAll(async () => {
    folder = unpackSeason(2023);
    seasons = await createSeasons(BEST_MODE, { simulator: { documentsDirectory: folder } });
    const services = await seasons.sluice.up(SEASON_SERVICES);
    const id = await seasons.request({ detail: 'summary' });
    await seasons.when(id, ({ documents }) => documents.processed > 200);
    await services.stop('SIGKILL');
    await seasons.sluice.up(SEASON_SERVICES);
    await until(async () => (run = await seasons.status(id)).state === 'completed', {
      timeoutMs: PATIENCE_MS,
      everyMs: 1000,
    });
  }, PATIENCE_MS);
  afterAll(async () => {
    await seasons?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  it("ends verified, with the record books' figures", async () => {
    expect(run).toMatchObject({ hasGaps: false, verification: { passed: true } });
    expect(seasons.espn.requests.length).toBeLessThan(1300);
    expect(await recordsInViews(seasons.sluice.sql, 2023)).toEqual(RECORD_BOOKS[2023]);
  });

  it('values nearly every play from scrimmage', async () => {
    const [{ plays, valued }] = await seasons.sluice.sql(
      `SELECT count(*) AS plays, count(epa) AS valued FROM football_plays WHERE kind IN ('rush', 'pass', 'sack')`,
    );
    expect(valued / plays).toBeGreaterThan(0.99);
  });

  it('has plays that add up to the box score, or a gap', async () => {
    expect(await playsAgainstBoxScores(seasons.sluice.sql)).toMatchObject({
      addUp: expect.toSatisfy((share) => share > 0.81),
      unflagged: 0,
    });
  });

  it("answers the docs' questions", async () => {
    const answers = [];
    for (const [, , query] of QUESTIONS) answers.push((await seasons.sluice.sql(query))[0]);
    expect(answers).toMatchObject(ANSWERS);
  });
});
