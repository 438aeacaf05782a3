import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import {
  NewsSimulator,
  startArchiveSimulator,
  startEspnSimulator,
  startReplay,
} from '../../../dist/apps/simulator/src/index.js';
import { sluice } from '../../support/cli.js';
import { scratchFolder } from '../../support/deployment.js';

const SERVICES = ['ESPN site API', 'ESPN core API', 'Wayback Machine', 'Common Crawl', 'outlet'];
const folder = scratchFolder();
const recording = path.join(folder, 'exchanges.jsonl');
let espn, news, archives, first;

async function doctor(args, espnUrl = espn.url, archiveUrl = archives.url) {
  const env = {
    SLUICE_DATA_DIR: path.join(folder, 'data'),
    ESPN_BASE_URL: espnUrl,
    WAYBACK_BASE_URL: archiveUrl,
    COMMONCRAWL_BASE_URL: archiveUrl,
    SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
    ESPN_REQUESTS_PER_SECOND: '1000',
    ARCHIVE_PACE_FACTOR: '0.001',
    INTER_REQUEST_MIN: '0',
  };
  const { code, stdout, stderr } = await sluice(['doctor', '--json', ...args], { env });
  expect(stderr).toBe('');
  const live = JSON.parse(stdout).checks.filter(({ verdict }) => verdict);
  return { code, live, verdicts: live.map(({ verdict }) => verdict) };
}

/** The check, against the recording with each exchange passed through `edit`. */
async function replayed(edit) {
  const exchanges = readFileSync(recording, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const file = path.join(scratchFolder(), 'edited.jsonl');
  writeFileSync(
    file,
    exchanges.map((exchange) => JSON.stringify({ ...exchange, ...edit(exchange) })).join('\n'),
  );
  const replay = await startReplay(file);
  onTestFinished(replay.close);
  return doctor(['--live', '--outlet', replay.outlet], replay.url, replay.url);
}

const requestCount = () => espn.requests.length + archives.requests.length + news.requests.length;

beforeAll(async () => {
  espn = await startEspnSimulator({ size: 'small' });
  news = await NewsSimulator.start({ outlets: 1, articles: 6, days: 100 });
  archives = await startArchiveSimulator(news.sites);
  expect((await doctor([])).live).toEqual([]);
  expect(requestCount()).toBe(0);
  first = await doctor(['--live', '--outlet', news.sites[0].url, '--record', recording]);
});
afterAll(() => Promise.all([espn?.close(), news?.close(), archives?.close()]));

it('finds that each service works, within 30 requests, and stores nothing', () => {
  expect(first.live).toMatchObject(SERVICES.map((name) => ({ name, verdict: 'works' })));
  expect(first.live.slice(2, 4).map(({ detail }) => detail)).toEqual(
    Array(2).fill(expect.stringContaining('came back whole')),
  );
  expect(first.code).toBe(0);
  expect(first.live.reduce((sum, { requests }) => sum + requests, 0)).toBe(requestCount());
  expect(requestCount()).toBeLessThanOrEqual(30);
  expect(existsSync(path.join(folder, 'data'))).toBe(false);
});

it('gives the same verdicts from the recording, and asks no service', async () => {
  const before = requestCount();
  expect((await replayed(() => ({}))).verdicts).toEqual(first.verdicts);
  expect(requestCount()).toBe(before);
});

it('tells a refusal from an outage, for each service apart', async () => {
  const answers = {
    'ESPN site API': { status: 403 },
    'Wayback Machine': { status: 302, headers: { location: '/sry' } },
    'Common Crawl': { status: undefined },
    outlet: { body: btoa('User-agent: *\nDisallow: /') },
  };
  const { code, live, verdicts } = await replayed(({ service }) => answers[service]);
  expect([code, verdicts]).toEqual([1, ['refused', 'works', 'unreachable', 'unreachable', 'refused']]);
  expect(live[0]).toMatchObject({ requests: 1, fix: expect.stringMatching(/sluice\/.*SLUICE_CONTACT_URL/) });
  expect(live[4].requests).toBe(1);
});

it('names the field that has changed', async () => {
  const renamed = {
    'ESPN site API': '"homeAway"',
    'ESPN core API': '"abbreviation"',
    'Common Crawl': '"filename"',
  };
  const { live } = await replayed(({ service, body }) =>
    renamed[service] ? { body: btoa(atob(body).replaceAll(renamed[service], '"other"')) } : {},
  );
  expect(live.map(({ verdict, field }) => field ?? verdict)).toEqual([
    'events[].competitions[].competitors[].homeAway',
    'abbreviation',
    'works',
    'filename',
    'works',
  ]);
});
