import { expect, it } from 'vitest';
import { hasServers } from '../support/deployment.js';
import { deadlocks, holdLock } from '../support/held-lock.js';
import { tableChecksums } from '../support/season-truth.js';
import { until } from '../support/until.js';
import { startSeasons } from './harness.js';

const WAITING_FOR_A_LOCK = `pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;

it.runIf(hasServers)('gives the same tables when two producers take turns at one sport', async () => {
  const seasons = await startSeasons('deployed', { env: { ESPN_MAX_ATTEMPTS: '100' } });
  const { sluice, espn } = seasons;
  const failing = (...paths) => espn.setFaults({ rules: paths.map((path) => ({ kind: '500', path })) });
  const [DRIVES, ATHLETES] = ['/drives', '/2023/athletes/'];
  failing(DRIVES, ATHLETES);
  const second = await sluice.up('season-producer');
  const id = await seasons.request();

  /** Once only documents on this path are awaited, ESPN gives them, and both producers wait with a batch in hand. */
  async function overlapOn(path, stillFailing) {
    const awaited = `uri LIKE '%${path}%'`;
    await until(
      async () =>
        (await seasons.count(`fetch_jobs WHERE ${awaited}`)) >= 4 &&
        (await seasons.count(`fetch_jobs WHERE NOT ${awaited}`)) === 0 &&
        (await seasons.count('inbox WHERE due_at <= now()')) === 0,
    );
    const release = await holdLock(sluice, 'ledger FootballNcaa');
    failing(...stillFailing);
    await until(async () => (await seasons.count(WAITING_FOR_A_LOCK)) >= 2);
    await release();
  }
  await overlapOn(DRIVES, [ATHLETES]);
  await overlapOn(ATHLETES, []);

  expect((await seasons.completed(id)).verification).toMatchObject({ passed: true, findings: [] });
  await seasons.expectTruth();
  await Promise.all([second.stop(), seasons.services.stop()]);
  const together = await tableChecksums(sluice.sql);
  await sluice.json(['rebuild']);
  expect(await tableChecksums(sluice.sql)).toEqual(together);
  expect(await deadlocks(sluice)).toBe(0);
});
