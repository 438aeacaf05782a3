import { Injectable } from '@nestjs/common';
import type { ArchiveSearch } from '@sluice/news/archives';
import { Crawler, findRobotsFile, HostLeases } from '@sluice/news/crawling';
import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { parseRobots } from '@sluice/news/listings';
import type { Outlet } from '@sluice/news/outlets';
import { hostOfOutlet } from '@sluice/news/urls';
import { Database, isDatabaseOutage } from '@sluice/platform/database';
import { ROBOTS_AGENT } from '@sluice/platform/http';
import { listPausedHosts } from '@sluice/platform/pacing';

/** A dead site must not hold up its search with retries. */
const ROBOTS_PATIENCE_MS = 3000;

/** What an outlet's live site has said, which holds for its captures too. A site that is gone says nothing. */
@Injectable()
export class LiveRules {
  constructor(
    private readonly database: Database,
    private readonly leases: HostLeases,
    private readonly crawler: Crawler,
  ) {}

  async of(outlet: Outlet, dataset: Dataset, search: ArchiveSearch, stop: AbortSignal) {
    const { database } = this;
    const { origin } = new URL(outlet.homeUrl);
    if (search.checkpoint === null && search.attempts === 0)
      await this.readRobots(outlet, dataset, search.correlationId, stop);
    const rules = parseRobots((await findRobotsFile(database, origin))?.body ?? '', origin, ROBOTS_AGENT);
    const [pause] = await listPausedHosts(database, [hostOfOutlet(outlet.host)]);
    const isBlocked =
      pause?.cause === 'blocked' ||
      outlet.discoveryCause === 'blocked' ||
      outlet.discoveryCause === 'forbidden';
    return {
      refusal: isBlocked ? 'The live site refuses Sluice, and an archive is no way round that' : undefined,
      allows(url: string) {
        const { pathname, search } = new URL(url);
        return rules.allows(origin + pathname + search);
      },
    };
  }

  /** Stores the site's robots.txt, if it answers and the stored one is old. A host that is held is being read already. */
  private async readRobots(
    outlet: Outlet,
    dataset: Dataset,
    correlationId: string,
    stop: AbortSignal,
  ): Promise<void> {
    const { database, leases } = this;
    const [lease] = await leases.claim(
      [{ host: hostOfOutlet(outlet.host), dataset }],
      await allDatasets(database),
    );
    if (!lease) return;
    const patience = AbortSignal.any([
      stop,
      AbortSignal.timeout(Math.ceil(lease.waitMs) + ROBOTS_PATIENCE_MS),
    ]);
    try {
      await this.crawler.visit({ lease, dataset, correlationId, stop: patience }).robotsFor(outlet.homeUrl);
    } catch (error) {
      if (isDatabaseOutage(error)) throw error;
    } finally {
      await leases.release(lease, correlationId);
    }
  }
}
