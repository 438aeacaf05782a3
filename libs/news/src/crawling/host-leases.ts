import { NewsEvents } from '@sluice/contracts';
import { type Dataset } from '@sluice/news/datasets';
import { type Database, type Sql, storableText, type Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { msUntil, pauseHost, WorkLoop } from '@sluice/platform/work';
import { Batcher } from './batcher.js';
import type { CrawlConfig } from './crawl-settings.js';
import { HostLease, type HostState } from './host-lease.js';
import { hostPauses } from './metrics.js';
import { paceForHost } from './pace-policy.js';

export interface Claim {
  host: string;
  /** The dataset that the work is for. */
  dataset: Dataset;
}

interface ClaimedRow extends HostState {
  host: string;
  token: string;
  datasetIds: number[];
}

const RENEWALS_PER_LEASE = 5;
/** The last part of a lease is left for a request to arrive in. */
const USABLE_SHARE = 0.8;

// An abandoned lease may have sent a request until it ran out, so the next gap counts from then.
const CLAIM_HOSTS = `
  WITH free AS (
    SELECT host FROM host_paces
    WHERE host = ANY($1) AND coalesce(greatest(lease_expires_at, paused_until) < clock_timestamp(), true)
    FOR UPDATE SKIP LOCKED)
  UPDATE host_paces pace
  SET lease_token = gen_random_uuid(), lease_expires_at = clock_timestamp() + $2 * interval '1 ms',
      last_answer_at = greatest(last_answer_at, lease_expires_at)
  FROM free WHERE pace.host = free.host
  RETURNING pace.host, lease_token AS token, ${msUntil('next_slot_at')} AS "nextSlotInMs",
    (extract(epoch FROM clock_timestamp() - last_answer_at) * 1000)::float8 AS "lastAnswerAgoMs",
    crawl_delay_ms AS "crawlDelayMs", slowdown_ms AS "slowdownMs", usual_latency_ms AS "usualLatencyMs",
    consecutive_failures AS "failuresInRow", consecutive_blocks AS "blocksInRow", links_in_batch AS "linksInBatch",
    ARRAY(SELECT dataset_id FROM dataset_sources JOIN sources ON sources.id = source_id
          WHERE sources.host = pace.host
          UNION SELECT dataset_id FROM dataset_hosts WHERE dataset_hosts.host = pace.host) AS "datasetIds"`;

// $3 is how long to keep the leases; NULL gives them up.
const SAVE_LEASES = `
  UPDATE host_paces pace
  SET lease_token = CASE WHEN $3::float8 IS NOT NULL THEN token END,
      lease_expires_at = clock_timestamp() + $3 * interval '1 ms',
      next_slot_at = clock_timestamp() + "nextSlotInMs" * interval '1 ms',
      last_answer_at = clock_timestamp() - "lastAnswerAgoMs" * interval '1 ms',
      crawl_delay_ms = "crawlDelayMs", slowdown_ms = "slowdownMs", usual_latency_ms = "usualLatencyMs",
      consecutive_failures = "failuresInRow", consecutive_blocks = "blocksInRow", links_in_batch = "linksInBatch"
  FROM (SELECT host FROM host_paces WHERE host = ANY($2) ORDER BY host FOR UPDATE) locked
  JOIN json_to_recordset($1) AS held (host text, token uuid, "nextSlotInMs" float8, "lastAnswerAgoMs" float8,
    "crawlDelayMs" float8, "slowdownMs" float8, "usualLatencyMs" float8, "failuresInRow" int, "blocksInRow" int,
    "linksInBatch" int) USING (host)
  WHERE pace.host = held.host AND pace.lease_token = held.token
  RETURNING held.token, coalesce(paused_until > clock_timestamp(), false) AS "isPaused"`;

/** Hands out hosts across all workers. Whoever holds a host holds its links, so nothing is fetched twice. */
export class HostLeases {
  private readonly held = new Set<HostLease>();
  private readonly leaseMs: number;
  private readonly releases = new Batcher<{ lease: HostLease; correlationId: string }>(
    (batch) =>
      this.database.transaction(async (tx) => {
        await this.save(
          tx,
          batch.map(({ lease }) => lease),
          null,
        );
        for (const { lease, correlationId } of batch) await this.storePause(tx, lease, correlationId);
      }),
    500,
  );
  readonly heartbeat = new WorkLoop('Renewing host leases', () => this.renew());

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly config: CrawlConfig,
  ) {
    this.leaseMs = 1000 * config.settings.leaseSeconds;
  }

  /** Takes those of the hosts that are neither held nor paused. */
  async claim(claims: Claim[], allDatasets: Dataset[]): Promise<HostLease[]> {
    const datasetByHost = new Map(claims.map(({ host, dataset }) => [host, dataset]));
    const askedAt = performance.now();
    const rows = await this.database.query<ClaimedRow>(CLAIM_HOSTS, [
      [...datasetByHost.keys()],
      this.leaseMs,
    ]);
    return rows.map(({ host, token, datasetIds, ...state }) => {
      const datasets = allDatasets.filter(
        ({ id }) => datasetIds.includes(id) || id === datasetByHost.get(host)!.id,
      );
      const lease = new HostLease(host, token, datasets, paceForHost(datasets, this.config.override), state);
      lease.heldUntil = askedAt + USABLE_SHARE * this.leaseMs;
      this.held.add(lease);
      return lease;
    });
  }

  /** Stores the host's next slot and any pause, and frees it. */
  release(lease: HostLease, correlationId: string): Promise<void> {
    this.held.delete(lease);
    return this.releases.add({ lease, correlationId });
  }

  private async renew(): Promise<number> {
    const leases = [...this.held];
    if (leases.length > 0) {
      const askedAt = performance.now();
      const renewed = await this.save(this.database, leases, this.leaseMs);
      const usable = new Set(renewed.filter((row) => !row.isPaused).map((row) => row.token));
      for (const lease of leases)
        lease.heldUntil = usable.has(lease.token) ? askedAt + USABLE_SHARE * this.leaseMs : 0;
    }
    return this.leaseMs / RENEWALS_PER_LEASE;
  }

  private save(sql: Sql, leases: HostLease[], keepMs: number | null) {
    const rows = leases.map(({ host, token, state }) => ({ host, token, ...state }));
    const values = [JSON.stringify(rows), rows.map(({ host }) => host), keepMs];
    return sql.query<{ token: string; isPaused: boolean }>(SAVE_LEASES, values);
  }

  private async storePause(tx: Transaction, { host, pause, datasets }: HostLease, correlationId: string) {
    if (!pause) return;
    const leftMs = pause.endsAt - performance.now();
    const pausedUntil = new Date(Date.now() + leftMs).toISOString();
    const reason = storableText(pause.reason);
    await pauseHost(tx, host, leftMs, reason);
    await this.outbox.publish(
      tx,
      datasets.map(({ slug }) =>
        message(NewsEvents.hostPaused, { dataset: slug, host, pausedUntil, reason }, { correlationId }),
      ),
    );
    tx.afterCommit(() => {
      for (const { slug } of datasets) hostPauses.inc({ dataset: slug, host });
      log.info({ host, pausedUntil, correlationId, dataset: datasets[0]?.slug }, `Paused ${host}: ${reason}`);
    });
  }
}
