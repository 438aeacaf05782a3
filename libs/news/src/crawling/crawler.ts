import type { BeforeApplicationShutdown, OnModuleInit } from '@nestjs/common';
import type { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { HttpClient } from '@sluice/platform/http';
import type { Outbox } from '@sluice/platform/messaging';
import { Chore, finishChores } from '@sluice/platform/runtime';
import { log } from '@sluice/platform/telemetry';
import type { CrawlConfig } from './crawl-settings.js';
import { HostLeases } from './host-leases.js';
import { PacedSender } from './paced-sender.js';
import { PageBacklog } from './page-backlog.js';
import { RequestQuotas } from './request-quotas.js';
import { RobotsCache } from './robots-cache.js';

const USAGE_FLUSH_MS = 2000;

/** What discovery and extraction share in one process: connections, leases, quotas and robots.txt. */
export class Crawler implements OnModuleInit, BeforeApplicationShutdown {
  readonly backlog = new PageBacklog();
  readonly leases: HostLeases;
  readonly quotas: RequestQuotas;
  readonly robots: RobotsCache;
  readonly sender: PacedSender;
  private readonly http: HttpClient;

  constructor(
    readonly database: Database,
    outbox: Outbox,
    readonly config: CrawlConfig,
  ) {
    const { contactUrl, timeoutSeconds, maxRequestsInFlight } = config.settings;
    const timeoutMs = 1000 * timeoutSeconds;
    this.http = new HttpClient({
      guard: config.guard,
      contactUrl,
      timeoutMs,
      maxDecodedBytes: 10 << 20,
    });
    this.leases = new HostLeases(database, outbox, config);
    this.quotas = new RequestQuotas(database, timeoutMs);
    this.robots = new RobotsCache(database);
    this.sender = new PacedSender(this.http, this.quotas, this.backlog, maxRequestsInFlight);
  }

  onModuleInit(): void {
    this.leases.heartbeat.start();
  }

  @Chore('Counting requests', USAGE_FLUSH_MS)
  saveUsage(): Promise<void> {
    return this.quotas.saveUsage();
  }

  /** Nest calls this after every module has stopped its visits. */
  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.leases.heartbeat.stop(), finishChores(this), this.http.close()]);
    await this.quotas
      .saveUsage()
      .catch((error) => log.warn(`The last requests were not counted: ${describeError(error)}`));
  }
}
