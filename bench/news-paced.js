// Times paced extraction against the floor that its gaps and rests set: alone, then beside a blocked dataset.
// usage: node bench/news-paced.js [--gap SECONDS] [--rest SECONDS]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { cpuSeconds, peakMegabytes, printTable, rounded, withDeployment } from './measure.js';
import {
  articleRequests,
  checkTexts,
  discover,
  paceOf,
  secondsToStoreAll,
  USUAL,
  withOutlets,
} from './news-work.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({
  options: { gap: { type: 'string', default: '2.5' }, rest: { type: 'string', default: '6' } },
});
const [GAP, REST] = [Number(options.gap), Number(options.rest)];
const DEFAULT_BATCH_SIZE = 20;
const RESTS = Math.ceil(USUAL.articles / DEFAULT_BATCH_SIZE) - 1;
const FLOOR_SECONDS = (USUAL.articles - 1 - RESTS) * GAP + RESTS * Math.max(GAP, REST);
// Pauses this short make the blocked hosts be tried, and paused again, all through the run.
const SHORT_PAUSES = { CAPTCHA_BACKOFF_BASE: '10', CAPTCHA_BACKOFF_MAX: '20' };

function shortestGapMs(news) {
  const lastAt = new Map();
  return articleRequests(news).reduce((shortest, { host, at }) => {
    const gapMs = at - (lastAt.get(host) ?? -Infinity);
    lastAt.set(host, at);
    return Math.min(shortest, gapMs);
  }, Infinity);
}

const timeRun = (blocking) =>
  withOutlets({}, (news) =>
    withDeployment(async (sluice) => {
      await discover(sluice, 'Open', news);
      if (blocking) await discover(sluice, 'Blocked', blocking);
      blocking?.setFaults({ rules: [{ kind: 'challenge' }] });
      const service = await sluice.up('dataset-extraction', {
        env: { ...paceOf(GAP, REST), ...SHORT_PAUSES },
      });
      const seconds = await secondsToStoreAll(sluice, news);
      await checkTexts(sluice, news);
      assert.ok(shortestGapMs(news) >= 1000 * GAP, 'a gap was too short');
      return {
        run: blocking ? 'beside a blocked dataset' : 'alone',
        challenges: blocking?.requests.filter(({ fault }) => fault).length ?? 0,
        seconds: rounded(seconds, 1),
        'floor s': rounded(FLOOR_SECONDS, 1),
        'times the floor': rounded(seconds / FLOOR_SECONDS, 3),
        'shortest gap ms': shortestGapMs(news),
        'CPU s': rounded(cpuSeconds(service.child.pid)),
        'peak MB': peakMegabytes(service),
      };
    }),
  );

await withServers(async () => {
  const runs = [await timeRun(), await withOutlets({ seed: 2 }, timeRun)];
  printTable(runs.map((run) => ({ ...run, 'times alone': rounded(run.seconds / runs[0].seconds, 3) })));
});
