// Measures the CPU that all services use when there is nothing to do, with a process for each.
// usage: node bench/idle.js [--seconds 120]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { SERVICE_NAMES } from '../dist/apps/cli/src/service-catalog.js';
import { cpuSeconds, peakMegabytes, printTable, rounded, withDeployment } from './measure.js';
import { withOutlets } from './news-work.js';
import { withServers } from './servers.js';

const { values: options } = parseArgs({ options: { seconds: { type: 'string', default: '120' } } });
const SECONDS = Number(options.seconds);
// V8 compacts its heap a few times in the first two minutes after start-up.
const SETTLING_MS = 130_000;

async function measure(sluice, news) {
  await sluice.json(['dataset', 'import', 'Waiting', '-'], { input: news.sourceList() });
  await sluice.sql(`UPDATE datasets SET next_discovery_at = now() + interval '1 day'`);
  const services = await Promise.all(SERVICE_NAMES.map((name) => sluice.up(name)));
  await sleep(SETTLING_MS);
  const before = services.map(({ child }) => cpuSeconds(child.pid));
  await sleep(1000 * SECONDS);
  const shares = services.map(
    ({ child }, index) => (100 * (cpuSeconds(child.pid) - before[index])) / SECONDS,
  );
  if (news.requests.length > 0) throw new Error('The services were not idle.');
  const total = shares.reduce((sum, share) => sum + share);
  printTable([
    ...SERVICE_NAMES.map((service, index) => ({
      service,
      '% of a core': rounded(shares[index], 2),
      'peak MB': peakMegabytes(services[index]),
    })),
    { service: 'all', '% of a core': rounded(total, 2) },
  ]);
}

await withServers(async () => {
  await withOutlets({ articles: 0 }, (news) => withDeployment((sluice) => measure(sluice, news)));
});
