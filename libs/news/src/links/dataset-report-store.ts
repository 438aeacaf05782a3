import { LINK_STATUSES, type LinkStatus } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import type { PausedHost } from '@sluice/platform/pacing';
import type { Dataset } from '@sluice/news/datasets';
import type { CountedStatus } from './link-count.entity.js';

/** Daily quotas run from midnight UTC. */
export const UTC_TODAY = `(now() AT TIME ZONE 'UTC')::date`;

export interface DatasetCounts {
  /** How many links have reached each step or gone past it. */
  funnel: { discovered: number; verified: number; extracted: number; cleaned: number; analyzed: number };
  /** How many links have each status now. */
  links: Record<LinkStatus, number>;
  countedAt: Date;
}

export interface DatasetReport extends Dataset, DatasetCounts {
  sources: number;
  /** Sources that the discovery service has yet to visit. */
  sourcesDue: number;
  requestsToday: number;
  lastDiscoveredAt: Date | null;
  pausedHosts: PausedHost[];
}

async function countDataset(sql: Sql, datasetId: number): Promise<DatasetCounts> {
  const countedAt = new Date();
  const rows = await sql.query<{ status: CountedStatus; count: number }>(
    'SELECT status, sum(links)::bigint AS count FROM current_link_counts WHERE dataset_id = $1 GROUP BY status',
    [datasetId],
  );
  const countOf = (status: CountedStatus) => rows.find((row) => row.status === status)?.count ?? 0;
  const links = Object.fromEntries(
    LINK_STATUSES.map((status) => [status, countOf(status)]),
  ) as DatasetCounts['links'];
  const [cleaned, analyzed] = [countOf('cleaned'), countOf('analyzed')];
  const discovered = rows.reduce((sum, row) => sum + row.count, 0) - cleaned - analyzed;
  const verified = discovered - links.discovered - links.not_article;
  return {
    funnel: { discovered, verified, extracted: links.extracted, cleaned, analyzed },
    links,
    countedAt,
  };
}

/** A dataset's settings and progress. */
export async function reportDataset(sql: Sql, dataset: Dataset): Promise<DatasetReport> {
  const members = `FROM dataset_sources JOIN sources ON sources.id = source_id`;
  const [summary] = await sql.query<
    Pick<DatasetReport, 'sources' | 'sourcesDue' | 'requestsToday' | 'lastDiscoveredAt'>
  >(
    `SELECT count(*) AS sources, count(*) FILTER (WHERE discovery_due_at <= now() AND paused_at IS NULL) AS "sourcesDue",
       max(last_discovered_at) AS "lastDiscoveredAt",
       coalesce((SELECT requests FROM dataset_usage WHERE dataset_id = $1 AND day = ${UTC_TODAY}), 0) AS "requestsToday"
     ${members} WHERE dataset_id = $1`,
    [dataset.id],
  );
  const pausedHosts = await sql.query<PausedHost>(
    `SELECT host, paused_until AS "pausedUntil", pause_reason AS reason
     FROM host_paces WHERE paused_until > now() AND host IN (
       SELECT split_part(host, '/', 1) ${members} WHERE dataset_id = $1 UNION SELECT host FROM dataset_hosts WHERE dataset_id = $1)
     ORDER BY paused_until`,
    [dataset.id],
  );
  return { ...dataset, ...summary!, ...(await countDataset(sql, dataset.id)), pausedHosts };
}
