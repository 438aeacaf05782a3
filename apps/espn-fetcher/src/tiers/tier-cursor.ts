import { SeasonEvents } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { readDocuments, readPages, storedAnswers } from '@sluice/seasons/documents';
import {
  type Address,
  addressOf,
  definitionOf,
  isPlaceholderId,
  linksIn,
  type TierPlan,
  tierPlan,
  viewOf,
} from '@sluice/seasons/espn';
import {
  addTierItems,
  changeTier,
  completeIndex,
  FetchJob,
  FetchWaiter,
  ListingFailure,
  PRIORITY,
  ResourceIndex,
  saveCheckpoint,
  seasonMessageOf,
  type SourcingRun,
  TierItem,
  type TierKey,
  TierProgress,
} from '@sluice/seasons/runs';
import { isFresh } from '../requests/freshness.js';
import type { RequestScheduler } from '../requests/request-scheduler.js';

/** A listing is `done` once all its pages are stored, or ESPN has none, or it has failed for good. */
type Listing = { isDone: true; hasPages: boolean } | { isDone: false; storedPages: number };

interface TierPage {
  items: Address[];
  total: number;
}

/** One step of one ResourceIndex record: enqueue its next page and checkpoint, or end it. */
export class TierCursor {
  private readonly plan: TierPlan;
  private readonly key: TierKey;

  constructor(
    private readonly tx: Transaction,
    private readonly record: ResourceIndex,
    private readonly run: SourcingRun,
    private readonly scheduler: RequestScheduler,
    private readonly outbox: Outbox,
  ) {
    this.key = { runId: run.id, tier: record.tier };
    this.plan =
      record.tier === 'document'
        ? { items: [addressOf(record.uri)!] }
        : tierPlan(record.tier, { ...run, seasonYear: run.seasonYear! }, new Date());
  }

  /** Returns false when it can only wait for fetches. */
  async step(): Promise<boolean> {
    const { id, tier, name, lastPageIndex, totalPageCount } = this.record;
    const next = (lastPageIndex ?? 0) + 1;
    if (lastPageIndex !== null && next > (totalPageCount ?? Infinity)) return this.finish();
    if (next === 1 && this.plan.scoreboards) await this.enqueue(this.plan.scoreboards);
    const page = await this.readPage(next);
    if (!page) return false;
    if (next === 1) log.info({ resourceIndexId: id, name, tier }, 'Processing ResourceIndex');
    await this.enqueue(page.items);
    await saveCheckpoint(this.tx, id, Math.min(next, page.total), page.total);
    return true;
  }

  private async readPage(page: number): Promise<TierPage | undefined> {
    const { plan } = this;
    if ('items' in plan) return { items: plan.items, total: 1 };
    if ('teams' in plan) {
      // A page of such a tier is one team's list.
      const teams = (await this.wholeListing(plan.teams))?.filter((team) => !isPlaceholderId(team.ids.id));
      const team = teams?.[page - 1];
      const items = team ? await this.wholeListing(plan.listingOf(team)) : [];
      return teams && items && { items, total: teams.length };
    }
    const listing = await this.listing(plan.listing);
    if (!listing.isDone && page > listing.storedPages) return undefined;
    const [body] =
      listing.isDone && !listing.hasPages ? [] : await readPages(this.tx, plan.listing.hash, page, page);
    if (body === undefined) return { items: [], total: page - 1 };
    return { items: linksIn(viewOf(body)), total: Math.max(page, viewOf(body).integer('pageCount') ?? 1) };
  }

  private async finish(): Promise<boolean> {
    if ('listing' in this.plan) {
      // A listing that shifted was paged again, and its pages may now hold items that the first pass missed.
      const items = await this.wholeListing(this.plan.listing);
      if (!items) return false;
      if ((await this.enqueue(items)) > 0) return true;
    }
    const { tx, run, record, key } = this;
    const totals = {
      pass: (await tx.manager.findOneByOrFail(TierProgress, key)).pass,
      itemCount: await tx.manager.countBy(TierItem, key),
      failure: (await tx.manager.findOneBy(ListingFailure, key))?.reason ?? null,
    };
    await changeTier(tx, key, { pageCount: record.totalPageCount });
    await completeIndex(tx, record.id);
    const sourced = { ...seasonMessageOf(run), tier: record.tier, ...totals };
    await this.outbox.publish(tx, [message(SeasonEvents.tierSourced, sourced, { correlationId: run.id })]);
    log.info(
      { resourceIndexId: record.id, name: record.name, tier: record.tier, ...totals },
      'Completed ResourceIndex',
    );
    return true;
  }

  /** Requests the items that the tier has not requested before, and returns how many. */
  private async enqueue(listed: Address[]): Promise<number> {
    const { tx, run, record } = this;
    const type = definitionOf(record.tier)?.documentType;
    const belongs = ({ sport, seasonYear, documentType, ids }: Address) =>
      sport === run.sport &&
      documentType === type &&
      (seasonYear ?? run.seasonYear) === run.seasonYear &&
      !isPlaceholderId(ids.id);
    const items = listed.filter((item) => !type || this.plan.scoreboards?.includes(item) || belongs(item));
    const isNew = await addTierItems(
      tx,
      this.key,
      items.map(({ hash }) => hash),
    );
    const shared = {
      ...seasonMessageOf(run),
      parentId: record.sourceUrlHash,
      tier: record.tier,
      isTierItem: true,
    };
    const requests = items
      .filter(({ hash }) => isNew.delete(hash))
      .map((address) => ({
        address,
        document: { ...shared, id: address.hash, uri: address.uri, documentType: address.documentType },
        cause: { correlationId: run.id },
      }));
    if (requests.length > 0) await this.scheduler.accept(tx, requests);
    return requests.length;
  }

  private async wholeListing(address: Address): Promise<Address[] | undefined> {
    if (!(await this.listing(address)).isDone) return undefined;
    const stored = (await readDocuments(this.tx, [address.hash])).get(address.hash);
    return stored ? linksIn(viewOf(stored.body)) : [];
  }

  /** How far a listing has got. If nobody is fetching it yet, this asks for it. */
  private async listing(address: Address): Promise<Listing> {
    const { tx, run, record } = this;
    const answer = (await storedAnswers(tx, [address.hash])).get(address.hash);
    if (answer && isFresh(answer, { address, seasonYear: run.seasonYear, run }, new Date())) {
      return { isDone: true, hasPages: answer.sourceUrlHash !== null };
    }
    const { hash, uri } = address;
    if (await tx.manager.existsBy(ListingFailure, { ...this.key, uri }))
      return { isDone: true, hasPages: true };
    const waiter = { correlationId: run.id, listingOfTier: record.tier };
    if (!(await tx.manager.existsBy(FetchWaiter, { ...waiter, hash })))
      await this.scheduler.wait(tx, [{ ...waiter, address, seasonYear: null, priority: PRIORITY.urgent }]);
    return {
      isDone: false,
      storedPages: (await tx.manager.findOneByOrFail(FetchJob, { hash })).nextPage - 1,
    };
  }
}
