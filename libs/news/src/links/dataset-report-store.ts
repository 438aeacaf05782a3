import { type DatasetReport, LINK_STATUSES, type LinkStatus } from '@sluice/contracts';
import type { Dataset } from '@sluice/news/datasets';
import type { Sql } from '@sluice/platform/database';
import type { PausedHost } from '@sluice/platform/pacing';

/** Daily quotas run from midnight UTC. */
export const UTC_TODAY = `(now() AT TIME ZONE 'UTC')::date`;

async function countLinks(sql: Sql, datasetId: number): Promise<Pick<DatasetReport, 'funnel' | 'links'>> {
  const rows = await sql.query<{ status: LinkStatus } & Record<'links' | 'cleaned' | 'analyzed', number>>(
    `SELECT link.status, count(*) AS links, count(*) FILTER (WHERE a.status = 'cleaned') AS cleaned,
       count(*) FILTER (WHERE analyzed_at IS NOT NULL AND primary_label IS NOT NULL) AS analyzed
     FROM dataset_links member JOIN candidate_links link ON link.id = member.candidate_link_id
       LEFT JOIN articles a ON a.candidate_link_id = link.id
     WHERE dataset_id = $1 GROUP BY link.status`,
    [datasetId],
  );
  const total = (name: 'links' | 'cleaned' | 'analyzed') => rows.reduce((sum, row) => sum + row[name], 0);
  const links = Object.fromEntries(
    LINK_STATUSES.map((status) => [status, rows.find((row) => row.status === status)?.links ?? 0]),
  ) as DatasetReport['links'];
  const funnel = {
    discovered: total('links'),
    verified: total('links') - links.discovered - links.not_article,
    extracted: links.extracted,
    cleaned: total('cleaned'),
    analyzed: total('analyzed'),
  };
  return { funnel, links };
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
  return {
    ...dataset,
    ...summary!,
    countedAt: new Date(),
    ...(await countLinks(sql, dataset.id)),
    pausedHosts,
  };
}
