import { Injectable } from '@nestjs/common';
import type { ArchiveListing } from '@sluice/news/archives';
import { Crawler, findRobotsFile, Visit } from '@sluice/news/crawling';
import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { type Source } from '@sluice/news/outlets';
import { hostOfSource } from '@sluice/news/urls';
import { parseRobots } from '@sluice/news/listings';
import { isDatabaseOutage } from '@sluice/platform/database';
import { ROBOTS_AGENT } from '@sluice/platform/http';
import { listPausedHosts } from '@sluice/platform/pacing';

/** A dead site must not hold up its listing with retries. */
const ROBOTS_PATIENCE_MS = 3000;

/** What an outlet's live site has said, which holds for its captures too. A site that is gone says nothing. */
@Injectable()
export class LiveRules {
  constructor(private readonly crawler: Crawler) {}

  async of(source: Source, dataset: Dataset, listing: ArchiveListing, stop: AbortSignal) {
    const { database } = this.crawler;
    const { origin } = new URL(source.homeUrl);
    if (listing.checkpoint === null && listing.attempts === 0)
      await this.readRobots(source, dataset, listing.correlationId, stop);
    const rules = parseRobots((await findRobotsFile(database, origin))?.body ?? '', origin, ROBOTS_AGENT);
    const [pause] = await listPausedHosts(database, [hostOfSource(source.host)]);
    const isBlocked =
      pause?.cause === 'blocked' ||
      source.discoveryCause === 'blocked' ||
      source.discoveryCause === 'forbidden';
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
    source: Source,
    dataset: Dataset,
    correlationId: string,
    stop: AbortSignal,
  ): Promise<void> {
    const { database, leases } = this.crawler;
    const [lease] = await leases.claim(
      [{ host: hostOfSource(source.host), dataset }],
      await allDatasets(database),
    );
    if (!lease) return;
    const patience = AbortSignal.any([
      stop,
      AbortSignal.timeout(Math.ceil(lease.waitMs) + ROBOTS_PATIENCE_MS),
    ]);
    try {
      await new Visit(this.crawler, lease, dataset, correlationId, patience).robotsFor(source.homeUrl);
    } catch (error) {
      if (isDatabaseOutage(error)) throw error;
    } finally {
      await leases.release(lease, correlationId);
    }
  }
}
