import { Injectable } from '@nestjs/common';
import {
  addSpares,
  advanceListing,
  type ArchiveListing,
  Archives,
  ArchiveWorker,
  CAPTURE_LAG_MS,
  captureNeedOf,
  claimListings,
  ExcludedError,
  type IndexPage,
  linksByKey,
  LISTING_QUEUE,
  type ListingCounts,
  msUntilNextListing,
  outletFinder,
  QueryRefusedError,
  queueNextCaptures,
} from '@sluice/news/archives';
import { addLinks, holdForArchive } from '@sluice/news/links';
import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { findSourceById, type Source } from '@sluice/news/outlets';
import { Database, storableText, type Transaction } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { type CapturedLink, capturedLinks, isInPeriod, looksLikeArticle } from './capture-selection.js';
import { LiveRules } from './live-rules.js';

/** Reads an archive's index for an outlet. A page's links commit with its checkpoint, so a killed listing goes on. */
@Injectable()
export class CaptureLister {
  readonly worker: ArchiveWorker<ArchiveListing>;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly archives: Archives,
    private readonly liveRules: LiveRules,
  ) {
    this.worker = new ArchiveWorker(archives, {
      name: "Listing an archive's captures",
      queue: LISTING_QUEUE,
      claim: claimListings,
      msUntilNext: msUntilNextListing,
      handle: (listing, stop) => this.listPage(listing, stop),
      fail: (listing, reason) => LISTING_QUEUE.fail(database, listing, { reason: storableText(reason) }),
    });
  }

  private async listPage(listing: ArchiveListing, stop: AbortSignal): Promise<void> {
    const dataset = (await allDatasets(this.database)).find(({ id }) => id === listing.datasetId)!;
    const source = await findSourceById(this.database, listing.sourceId);
    const live = await this.liveRules.of(source, dataset, listing, stop);
    if (live.refusal)
      return advanceListing(this.database, listing, { state: 'refused', reason: live.refusal });
    let page: IndexPage;
    try {
      const query = {
        site: source.host,
        from: listing.since,
        to: new Date(+listing.until + CAPTURE_LAG_MS - 1000),
      };
      page = await this.archives.named[listing.archive].list(query, listing.checkpoint, stop);
    } catch (error) {
      if (!(error instanceof ExcludedError || error instanceof QueryRefusedError)) throw error;
      const state = error instanceof ExcludedError ? 'excluded' : 'failed';
      return advanceListing(this.database, listing, { state, reason: storableText(error.message) });
    }
    await this.database.transaction(async (tx) => {
      const counts = await this.takePage(tx, page, { listing, dataset, source, allows: live.allows });
      const progress = page.next ? { checkpoint: page.next } : { checkpoint: null, state: 'done' as const };
      // A failure's reason goes once a page succeeds, and an earlier page's note stays.
      await advanceListing(tx, listing, {
        ...progress,
        counts,
        reason: page.note ?? (listing.attempts > 0 ? null : listing.reason),
      });
    });
  }

  private async takePage(
    tx: Transaction,
    { captures, unusable = 0 }: IndexPage,
    {
      listing,
      dataset,
      source,
      allows,
    }: { listing: ArchiveListing; dataset: Dataset; source: Source; allows(url: string): boolean },
  ): Promise<ListingCounts> {
    const counts = { ...listing.counts };
    const count = (name: keyof ListingCounts, by = 1) =>
      void (by > 0 && (counts[name] = (counts[name] ?? 0) + by));
    count('unusable', unusable);
    const outletOf = outletFinder([source]);
    const candidates = capturedLinks(captures).filter((link) => {
      if (!outletOf(link.url) || !looksLikeArticle(link.url)) return count('notArticles');
      if (!isInPeriod(link, listing)) return count('otherDates');
      return allows(link.url) || count('refused');
    });
    const known = new Map(
      (
        await linksByKey(
          tx,
          candidates.map(({ key }) => key),
        )
      ).map((link) => [link.key, link]),
    );
    const [joining, wanted]: [CapturedLink[], CapturedLink[]] = [[], []];
    for (const link of candidates) {
      const need = known.has(link.key) ? captureNeedOf(known.get(link.key)!) : 'wanted';
      const isFull = (counts.queued ?? 0) + wanted.length >= (listing.maxArticles ?? Infinity);
      if (need !== 'wanted') count(need);
      else if (isFull) count('overCap');
      else wanted.push(link);
      // An article that another dataset has is shared.
      if (need === 'known' || wanted.at(-1) === link) joining.push(link);
    }

    await addLinks(
      tx,
      this.outbox,
      dataset,
      joining.map(({ url }) => ({ url, source: source.host })),
      listing.correlationId,
    );
    const ids = new Map(
      (
        await linksByKey(
          tx,
          wanted.map(({ key }) => key),
        )
      ).map(({ key, id }) => [key, id]),
    );
    await addSpares(
      tx,
      listing.archive,
      wanted.flatMap(({ key, captures }) =>
        captures.map((capture) => ({ ...capture, candidateLinkId: ids.get(key)! })),
      ),
    );
    const queued = await queueNextCaptures(tx, listing.archive, [...ids.values()]);
    await holdForArchive(tx, queued);
    count('queued', queued.length);
    count('known', wanted.length - queued.length);
    return counts;
  }
}
