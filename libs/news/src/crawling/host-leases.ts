import { type BeforeApplicationShutdown, Injectable, type OnModuleInit } from '@nestjs/common';
import { NewsEvents } from '@sluice/contracts';
import { type Dataset, datasetsOfHosts } from '@sluice/news/datasets';
import { Database, storableText, type Transaction } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';
import { HeldHosts, type HostLease } from '@sluice/platform/pacing';
import { log, startAtZero } from '@sluice/platform/telemetry';
import { Batcher } from './batcher.js';
import { CrawlConfig } from './crawl-settings.js';
import { hostPauses } from './metrics.js';
import { paceForHost } from './shared-pace.js';

export interface Claim {
  host: string;
  /** The dataset that the work is for. */
  dataset: Dataset;
}

/** Leases hosts at their datasets' pace. Whoever holds a host holds its links, so nothing is fetched twice. */
@Injectable()
export class HostLeases implements OnModuleInit, BeforeApplicationShutdown {
  private readonly hosts: HeldHosts;
  private readonly datasets = new WeakMap<HostLease, Dataset[]>();
  private readonly releases = new Batcher<{ lease: HostLease; correlationId: string }>(
    (batch) =>
      this.database.transaction(async (tx) => {
        await this.hosts.release(
          tx,
          batch.map(({ lease }) => lease),
        );
        for (const { lease, correlationId } of batch) await this.announcePause(tx, lease, correlationId);
      }),
    500,
  );

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly config: CrawlConfig,
  ) {
    this.hosts = new HeldHosts(database, 1000 * config.settings.leaseSeconds);
  }

  onModuleInit(): void {
    this.hosts.heartbeat.start();
  }

  /** Nest calls this after every module has stopped its visits. */
  beforeApplicationShutdown(): Promise<void> {
    return this.hosts.heartbeat.stop();
  }

  /** Takes those of the hosts that are neither held nor paused. */
  async claim(claims: Claim[], allDatasets: Dataset[]): Promise<HostLease[]> {
    const members = await datasetsOfHosts(
      this.database,
      claims.map(({ host }) => host),
    );
    const datasets = new Map(
      claims.map(({ host, dataset }) => [
        host,
        allDatasets.filter(({ id }) => id === dataset.id || members.get(host)?.includes(id)),
      ]),
    );
    const leases = await this.hosts.claim(
      new Map([...datasets].map(([host, own]) => [host, paceForHost(own, this.config.override)])),
    );
    for (const lease of leases) {
      const own = datasets.get(lease.host)!;
      this.datasets.set(lease, own);
      startAtZero(hostPauses, { dataset: own.map(({ slug }) => slug), host: [lease.host] });
    }
    return leases;
  }

  /** Stores the host's next slot and any pause, and frees it. */
  release(lease: HostLease, correlationId: string): Promise<void> {
    return this.releases.add({ lease, correlationId });
  }

  private async announcePause(tx: Transaction, lease: HostLease, correlationId: string) {
    const { host, pause } = lease;
    if (!pause) return;
    const datasets = this.datasets.get(lease)!;
    const pausedUntil = new Date(Date.now() + pause.endsAt - performance.now()).toISOString();
    const reason = storableText(pause.reason);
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
