import { loadCrawlConfig } from '@sluice/news/crawling';
import { findDataset } from '@sluice/news/datasets';
import { UsageError } from '@sluice/platform/errors';
import { parseDate } from '@sluice/platform/text';
import { stopSignal } from '@sluice/platform/work';
import { DiscoveryJobModule } from '../../../dataset-discovery/src/dataset-discovery.module.js';
import { DiscoveryJob, type DiscoveryReport } from '../../../dataset-discovery/src/runs/discovery-job.js';
import type { SourceReport } from '../../../dataset-discovery/src/sources/source-discoverer.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withServices } from '../lifecycle.js';
import { describeLeftovers } from './job-text.js';

export interface DiscoverOptions extends JsonOption {
  dataset: string;
  maxArticles?: number;
  daysBack?: number;
  since?: string;
  until?: string;
}

const DAY_MS = 86_400_000;

/** Only the year-first form is taken, since 03/04/2024 names two days. */
function readDate(flag: string, text: string | undefined, bareDayOffsetMs = 0): Date | undefined {
  if (text === undefined) return undefined;
  const date = /^\d{4}[-/]\d\d?[-/]\d/.test(text) ? parseDate(text) : null;
  if (!date) throw new UsageError(`${flag} must be a date such as 2024-03-31, but it is "${text}".`);
  return text.includes(':') ? date : new Date(date.getTime() + bareDayOffsetMs);
}

function noteSource(
  { host, found, added, error, warnings }: SourceReport,
  done: number,
  total: number,
): void {
  printNote(`[${done}/${total}] ${host}: ${error ? 'failed' : `${found} links, ${added} new`}`);
  for (const warning of warnings) printNote(`  ${warning}`);
}

function describe(report: DiscoveryReport): string {
  const { dataset, discovered, sources } = report;
  const failed = sources.filter(({ error }) => error);
  return [
    ...failed.map(({ host, error }) => `${host} failed: ${error}`),
    `${dataset}: ${discovered} new links from ${sources.length - failed.length} sources; ${failed.length} failed.`,
    ...describeLeftovers(report),
  ].join('\n');
}

export async function discoverUrls(options: DiscoverOptions): Promise<void> {
  const [since, until] = [readDate('--since', options.since), readDate('--until', options.until, DAY_MS)];
  if (since && until && since >= until) throw new UsageError('--since must not be after --until.');
  // Bad variables are refused before the store is opened.
  loadCrawlConfig();
  const signal = stopSignal();
  const report = await withServices({ modules: [DiscoveryJobModule] }, async (app, database) =>
    app.get(DiscoveryJob).run(await findDataset(database, options.dataset), {
      ...options,
      since,
      until,
      signal,
      onSource: noteSource,
    }),
  );
  printResult(options, report, describe);
  const haveAllFailed = report.sources.length > 0 && report.sources.every(({ error }) => error);
  if (haveAllFailed || signal.aborted) process.exitCode = 1;
}
