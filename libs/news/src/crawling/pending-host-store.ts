import { wantedLinksOf } from '@sluice/news/links';
import { msUntil, type Sql } from '@sluice/platform/database';

/** A host that has work waiting, and how long each thing that may hold it up has left. */
export interface PendingHost {
  host: string;
  datasetId: number;
  correlationId: string;
  dueInMs: number;
  slotInMs: number;
  pausedForMs: number;
  pausedUntil: Date | null;
  reason: string | null;
  isLeased: boolean;
}

/** `work` has the columns host, dataset_id, due_at and correlation_id. */
const withPace = (work: string) => `
  SELECT host, dataset_id AS "datasetId", correlation_id AS "correlationId", ${msUntil('due_at')} AS "dueInMs",
    ${msUntil('next_slot_at')} AS "slotInMs", ${msUntil('paused_until')} AS "pausedForMs",
    paused_until AS "pausedUntil", pause_reason AS reason, coalesce(lease_expires_at > now(), false) AS "isLeased"
  FROM (${work}) work JOIN host_paces USING (host) ORDER BY next_slot_at`;

const WITH_LINKS = withPace(`
  SELECT host, next.* FROM (SELECT DISTINCT host FROM dataset_hosts WHERE dataset_id = ANY($1)) hosts, LATERAL (
    SELECT dataset_id, due_at, correlation_id ${wantedLinksOf('hosts.host')} ORDER BY due_at, id LIMIT 1) next
  WHERE host <> ALL($3)`);

const WITH_OUTLETS = withPace(`
  SELECT DISTINCT ON (1) split_part(host, '/', 1) AS host, dataset_id, discovery_due_at AS due_at,
    coalesce(correlation_id, gen_random_uuid()) AS correlation_id
  FROM dataset_sources JOIN sources ON id = source_id
  WHERE dataset_id = ANY($1) AND discovery_due_at IS NOT NULL AND paused_at IS NULL ORDER BY 1, discovery_due_at`);

const AMONG = withPace(
  'SELECT host, $2::int AS dataset_id, now() AS due_at, $3::uuid AS correlation_id FROM unnest($1::text[]) host',
);

export function hostsWithLinks(sql: Sql, datasetIds: number[], source?: string, exceptHosts: string[] = []) {
  return sql.query<PendingHost>(WITH_LINKS, [datasetIds, source, exceptHosts]);
}

export function hostsWithDueOutlets(sql: Sql, datasetIds: number[]) {
  return sql.query<PendingHost>(WITH_OUTLETS, [datasetIds]);
}

export function hostsDueNow(sql: Sql, hosts: string[], datasetId: number, correlationId: string) {
  return sql.query<PendingHost>(AMONG, [hosts, datasetId, correlationId]);
}
