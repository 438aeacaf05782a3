import { LINK_STATUSES } from '@sluice/contracts';
import type { Dataset, DatasetReport, ImportReport, SourceHealth } from '@sluice/news/datasets';
import { textTable } from '../text-table.js';

export const variableName = (key: string): string => key.replace(/\B[A-Z]/g, '_$&').toUpperCase();

export const timeText = (time: Date | null): string =>
  time ? `${time.toISOString().slice(0, 19)}Z` : 'never';

export function describeImport(report: ImportReport): string {
  const { dataset, isNew, sources, sourcesAdded, links, linksAdded, skipped } = report;
  const counts = [
    `${sources} sources (${sourcesAdded} new)`,
    ...(links > 0 ? [`${links} article URLs (${linksAdded} new)`] : []),
    `${skipped.length} rows skipped`,
  ];
  return [
    ...skipped.map(({ row, reason }) => `Skipped row ${row}: ${reason}`),
    `${isNew ? 'Created' : 'Updated'} ${dataset}: ${counts.join(', ')}.`,
    `Next: sluice ${links > 0 ? 'extract' : 'discover-urls'} --dataset ${dataset}`,
  ].join('\n');
}

export function describeSettings(dataset: Dataset): string {
  const lines = {
    Pace: `${dataset.interRequestMin} to ${dataset.interRequestMax} s between requests to a host`,
    Batches: `${dataset.batchSize} links, then a rest of ${dataset.batchSleepSeconds} s`,
    Blocks: `a pause of ${dataset.captchaBackoffBase} s, doubling up to ${dataset.captchaBackoffMax} s`,
    Discovery: `the newest ${dataset.maxArticles} links of each source${dataset.daysBack ? `, ${dataset.daysBack} days back` : ''}`,
    Schedule: dataset.cron ? `${dataset.cron} (UTC), next at ${timeText(dataset.nextDiscoveryAt)}` : 'none',
    Quotas: `${dataset.maxConcurrentRequests ?? 'unlimited'} requests at once, ${dataset.maxRequestsPerDay ?? 'unlimited'} a day`,
  };
  return [dataset.slug, ...Object.entries(lines).map(([name, text]) => `  ${name.padEnd(10)} ${text}`)].join(
    '\n',
  );
}

export function describeDatasets(reports: DatasetReport[]): string {
  if (reports.length === 0) return 'No datasets yet. Make one with "sluice dataset import SLUG FILE".';
  return textTable(
    reports.map(({ slug, sources, funnel, pausedHosts }) => ({
      dataset: slug,
      sources,
      ...funnel,
      paused: pausedHosts.length,
    })),
  );
}

function sourceRow({ host, health, links, articles, errors, ...source }: SourceHealth) {
  const note = source.pausedUntil
    ? `until ${timeText(source.pausedUntil)}: ${source.pauseReason}`
    : source.discoveryError;
  return {
    source: host,
    health,
    links,
    articles,
    errors,
    'last article': timeText(source.lastArticleAt),
    note: note?.slice(0, 160),
  };
}

export function describeDataset(report: DatasetReport & { sourceHealth: SourceHealth[] }): string {
  const counts = (of: object) => Object.entries(of).map(([name, count]) => `${name}: ${count}`);
  return [
    describeSettings(report),
    `  Today      ${report.requestsToday} requests`,
    `  Funnel     ${counts(report.funnel).join(' > ')}`,
    `  Links      ${LINK_STATUSES.map((status) => `${status}: ${report.links[status]}`).join(', ')}`,
    '',
    textTable(report.sourceHealth.map(sourceRow)),
  ].join('\n');
}
