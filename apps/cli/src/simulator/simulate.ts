import { refuseToReplace, writeWholeFile } from '@sluice/platform/files';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import {
  type EspnSimulatorOptions,
  type FaultRule,
  type Faults,
  type Gap,
  NewsSimulator,
  SIZES,
  startArchiveSimulator,
  startEspnSimulator,
} from '../../../simulator/src/index.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';

export interface SimulateOptions extends JsonOption {
  port: number;
  host: string;
  seed: number;
  size: keyof typeof SIZES;
  teams?: number;
  games?: number;
  venues?: number;
  athletes?: number;
  now?: string;
  maxPageSize?: number;
  espnDocuments?: string;
  outlets: number;
  articles: number;
  days?: number;
  archives?: boolean;
  deadOutlets?: number;
  oddPages?: boolean;
  reprints?: boolean;
  habits?: string[];
  outletPort?: number;
  force?: boolean;
  sourceList?: string;
  latencyMs?: number;
  rateLimit?: number;
  faultRate?: number;
  faultKinds?: Faults['kinds'];
  fault?: string[];
  gap?: string[];
}

// The simulator checks the values, and names the allowed ones.
function faultRule(text: string): FaultRule {
  const [kind, times, ...path] = text.split(':');
  return { kind, times: times ? Number(times) : undefined, path: path.join(':') } as FaultRule;
}

function gap(text: string): Gap {
  const [kind, mode, id] = text.split(':');
  return { kind, mode: mode || undefined, id } as Gap;
}

function espnOptions(options: SimulateOptions): EspnSimulatorOptions {
  const { port, host, seed, now, maxPageSize } = options;
  const size = { ...SIZES[options.size] };
  for (const key of ['teams', 'games', 'venues', 'athletes'] as const) size[key] = options[key] ?? size[key];
  return {
    port,
    host,
    seed,
    size,
    now,
    maxPageSize,
    documentsDirectory: options.espnDocuments,
    gaps: options.gap?.map(gap),
    faults: {
      latencyMs: options.latencyMs,
      requestsPerSecond: options.rateLimit,
      rate: options.faultRate,
      kinds: options.faultKinds,
      rules: options.fault?.map(faultRule),
    },
  };
}

async function announce(
  options: SimulateOptions,
  url: string,
  news: NewsSimulator,
  archiveUrl?: string,
): Promise<void> {
  const { sourceList } = options;
  if (sourceList) await writeWholeFile(sourceList, Readable.from(news.sourceList()));
  const outlets = news.sites.map((site) => site.url);
  printResult(options, { url, outlets, archiveUrl }, () =>
    [`Simulated ESPN: ${url}`, ...news.sites.map((site) => `${site.outlet.name}: ${site.url}`)].join('\n'),
  );
  printNote(`Try: ESPN_BASE_URL=${url} ESPN_REQUESTS_PER_SECOND=100 sluice source 2023 --wait`);
  if (archiveUrl)
    printNote(
      `For --archive: WAYBACK_BASE_URL=${archiveUrl} COMMONCRAWL_BASE_URL=${archiveUrl} ARCHIVE_PACE_FACTOR=0.05`,
    );
  if (sourceList) {
    printNote(`Try: sluice dataset import Demo ${sourceList}`);
    printNote(`     SLUICE_ALLOW_PRIVATE_HOSTS=${options.host} sluice discover-urls --dataset Demo`);
  }
}

/** A list that an earlier simulator wrote names only that simulator's host. Any other file is the user's work. */
async function isSimulatedList(file: string, host: string): Promise<boolean> {
  const [, ...rows] = (await readFile(file, 'utf8').catch(() => '')).trimEnd().split('\n');
  return rows.length > 0 && rows.every((row) => row.includes(`,http://${host}:`));
}

export async function simulate(options: SimulateOptions): Promise<void> {
  const { outlets, articles, oddPages, outletPort: firstPort, host, seed } = options;
  const { sourceList, force } = options;
  if (sourceList && !force && !(await isSimulatedList(sourceList, host))) refuseToReplace(sourceList);
  const forEspn = espnOptions(options);
  const espn = await startEspnSimulator(forEspn);
  let news: NewsSimulator | undefined;
  let archives: Awaited<ReturnType<typeof startArchiveSimulator>> | undefined;
  try {
    news = await NewsSimulator.start({
      outlets,
      articles,
      oddPages,
      days: options.days,
      now: options.now,
      reprints: options.reprints,
      habits: options.habits,
      firstPort,
      host,
      seed,
      faults: forEspn.faults,
    });
    if (options.archives)
      archives = await startArchiveSimulator(news.sites, { host, faults: forEspn.faults });
    await news.close(options.deadOutlets ?? 0);
    const interrupted = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
    await announce(options, espn.url, news, archives?.url);
    await interrupted;
  } finally {
    await Promise.all([espn.close(), news?.close(), archives?.close()]);
  }
}
