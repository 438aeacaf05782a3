// Compares discovery and extraction at ten times the usual size with the usual size.
// usage: node bench/news-scale.js
import { fillStore, LARGE } from './large-store.js';
import { cpuSeconds, peakMegabytes, printTable, rounded, withDeployment } from './measure.js';
import { articleCount, articleRequests, patiently, UNPACED, USUAL, withOutlets } from './news-work.js';
import { withServers } from './servers.js';

const TIMED_ARTICLES = 5000;

/** Runs a service from `isStarted` until `isDone`, which give how many items are finished when they hold. */
async function timeService(sluice, name, { isStarted, isDone }) {
  const service = await sluice.up(name, { env: UNPACED });
  const mark = async (check) => ({
    ...(await patiently(check)),
    at: performance.now(),
    cpuMs: 1000 * cpuSeconds(service.child.pid),
  });
  const [first, last] = [await mark(isStarted), await mark(isDone)];
  const items = last.items - first.items;
  const row = {
    service: name,
    items,
    'ms each': rounded((last.at - first.at) / items, 3),
    'CPU ms each': rounded((last.cpuMs - first.cpuMs) / items, 3),
    'peak MB': peakMegabytes(service),
  };
  await service.stop();
  return row;
}

async function timeCollecting(sluice, news) {
  const isNone = async (rows) => (await sluice.sql(`SELECT FROM ${rows} LIMIT 1`)).length === 0;
  await sluice.json(['dataset', 'import', 'Fresh', '-'], { input: news.sourceList() });
  await sluice.sql(
    `UPDATE dataset_sources SET discovery_due_at = now(), correlation_id = gen_random_uuid() WHERE is_discovered`,
  );
  const discovery = await timeService(sluice, 'dataset-discovery', {
    isStarted: () => ({ items: 0 }),
    isDone: async () =>
      (await isNone('dataset_sources WHERE discovery_due_at <= now()')) && { items: articleCount(news) },
  });
  // Verification runs ahead of fetching. The timing starts after it, so both sizes time the same work.
  let before;
  const extraction = await timeService(sluice, 'dataset-extraction', {
    isStarted: async () =>
      (await isNone(`candidate_links WHERE status = 'discovered'`)) && {
        items: (before = articleRequests(news).length),
      },
    isDone() {
      const items = articleRequests(news).length;
      return items >= Math.min(before + TIMED_ARTICLES, articleCount(news)) && { items };
    },
  });
  return [discovery, extraction].map((row) => ({ outlets: news.sites.length, ...row }));
}

const collect = (sluice, { outlets }) => withOutlets({ outlets }, (news) => timeCollecting(sluice, news));

await withServers(() =>
  withDeployment(async (sluice) => {
    await fillStore(sluice);
    console.log('The store is filled.\n');
    const usual = await withDeployment((empty) => collect(empty, USUAL));
    const large = await collect(sluice, LARGE);
    const compared = (row, index) => ({
      ...row,
      'times the usual': rounded(row['ms each'] / usual[index]['ms each'], 2),
    });
    printTable([...usual.map(compared), ...large.map(compared)]);
  }),
);
