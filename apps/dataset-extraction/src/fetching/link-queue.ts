import type { Sql } from '@sluice/platform/database';

export interface DueLink {
  id: number;
  /** As it was discovered. */
  url: string;
  /** Where its redirects have led so far. */
  fetchUrl: string;
  redirects: number;
  attempts: number;
  title: string | null;
  publishedAt: Date | null;
}

// Each host costs one probe of the partial index, however many links are stored.
const dueLinksOf = (host: string) => `
  FROM candidate_links link, LATERAL (
    SELECT dataset_id, correlation_id FROM dataset_links
    WHERE candidate_link_id = link.id AND dataset_id = ANY($1) LIMIT 1) member
  WHERE fetch_host = ${host} AND due_at IS NOT NULL`;

/** Each host's next link of these datasets, for the dispatcher. */
export function hostsWithLinks(datasetIds: number[], exceptHosts: string[] = []) {
  return {
    text: `SELECT host, next.* FROM (SELECT DISTINCT host FROM dataset_hosts WHERE dataset_id = ANY($1)) hosts, LATERAL (
             SELECT dataset_id, due_at, correlation_id ${dueLinksOf('hosts.host')} ORDER BY due_at, id LIMIT 1) next
           WHERE host <> ALL($2)`,
    values: [datasetIds, exceptHosts],
  };
}

/** The caller holds the host's lease, and that makes these links its own. */
export function dueLinks(sql: Sql, datasetId: number, host: string, limit: number): Promise<DueLink[]> {
  return sql.query<DueLink>(
    `SELECT id, url, coalesce(redirect_url, url) AS "fetchUrl", redirects, attempts, title, published_at AS "publishedAt"
     ${dueLinksOf('$2')} AND due_at <= now() ORDER BY due_at, id LIMIT $3`,
    [[datasetId], host, limit],
  );
}
