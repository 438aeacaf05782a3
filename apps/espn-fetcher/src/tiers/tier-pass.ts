import { SeasonEvents } from '@sluice/contracts';
import { type Transaction } from '@sluice/platform/database';
import { message, type Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { readDocuments, readPages, ResourceIndex, seasonMessageOf, type SourcingRun } from '@sluice/seasons';
import {
  type Address,
  addressOf,
  definitionOf,
  isPlaceholderId,
  linksIn,
  tierSource,
  type TierSource,
  viewOf,
} from '@sluice/seasons/espn';
import { isFresh } from '../requests/freshness.js';
import { type RequestDesk, storedAnswers } from '../requests/request-desk.js';

/** A listing is `done` once all its pages are stored, or ESPN has none, or it has failed for good. */
type Listing = { isDone: true; hasPages: boolean } | { isDone: false; storedPages: number };

interface TierPage {
  items: Address[];
  total: number;
}

/** One step of one ResourceIndex record: enqueue its next page and checkpoint, or end it. */
export class TierPass {
  private readonly source: TierSource;

  constructor(
    private readonly tx: Transaction,
    private readonly record: ResourceIndex,
    private readonly run: SourcingRun,
    private readonly desk: RequestDesk,
    private readonly outbox: Outbox,
  ) {
    this.source =
      record.tier === 'document'
        ? { items: [addressOf(record.uri)!] }
        : tierSource(record.tier, { ...run, seasonYear: run.seasonYear! }, new Date());
  }

  /** Returns false when it can only wait for fetches. */
  async step(): Promise<boolean> {
    const { id, tier, name, lastPageIndex, totalPageCount } = this.record;
    const next = (lastPageIndex ?? 0) + 1;
    if (lastPageIndex !== null && next > (totalPageCount ?? Infinity)) return this.finish();
    const page = await this.readPage(next);
    if (!page) return false;
    if (next === 1) log.info({ resourceIndexId: id, name, tier }, 'Processing ResourceIndex');
    await this.enqueue(page.items);
    const checkpoint = { lastPageIndex: Math.min(next, page.total), totalPageCount: page.total };
    await this.tx.manager.update(ResourceIndex, id, { ...checkpoint, lastAccessedUtc: () => 'now()' });
    return true;
  }

  private async readPage(page: number): Promise<TierPage | undefined> {
    const { source } = this;
    if ('items' in source) return { items: source.items, total: 1 };
    if ('teams' in source) {
      // A page of such a tier is one team's list.
      const teams = (await this.wholeListing(source.teams))?.filter((team) => !isPlaceholderId(team.ids.id));
      const team = teams?.[page - 1];
      const items = team ? await this.wholeListing(source.listingOf(team)) : [];
      return teams && items && { items, total: teams.length };
    }
    const listing = await this.listing(source.listing);
    if (!listing.isDone && page > listing.storedPages) return undefined;
    const [body] =
      listing.isDone && !listing.hasPages ? [] : await readPages(this.tx, source.listing.hash, page, page);
    if (body === undefined) return { items: [], total: page - 1 };
    return { items: linksIn(viewOf(body)), total: Math.max(page, viewOf(body).integer('pageCount') ?? 1) };
  }

  private async finish(): Promise<boolean> {
    if ('listing' in this.source) {
      // A listing that shifted was paged again, and its pages may now hold items that the first pass missed.
      const items = await this.wholeListing(this.source.listing);
      if (!items) return false;
      if ((await this.enqueue(items)) > 0) return true;
    }
    const { tx, run, record } = this;
    const [totals] = await tx.query<{ itemCount: number; pass: number; failure: string | null }>(
      `UPDATE run_tiers SET page_count = $3 WHERE run_id = $1 AND tier = $2
       RETURNING pass, (SELECT count(*) FROM tier_items WHERE run_id = $1 AND tier = $2) AS "itemCount",
                 (SELECT min(reason) FROM listing_failures WHERE run_id = $1 AND tier = $2) AS failure`,
      [run.id, record.tier, record.totalPageCount],
    );
    await tx.manager.update(ResourceIndex, record.id, { isQueued: false, lastCompletedUtc: () => 'now()' });
    const sourced = { ...seasonMessageOf(run), tier: record.tier, ...totals! };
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
    const items = type ? listed.filter(belongs) : listed;
    const added = await tx.query<{ hash: string }>(
      'INSERT INTO tier_items SELECT $1, $2, unnest($3::text[]) ON CONFLICT DO NOTHING RETURNING hash',
      [run.id, record.tier, items.map(({ hash }) => hash)],
    );
    const isNew = new Set(added.map(({ hash }) => hash));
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
    if (requests.length > 0) await this.desk.accept(tx, requests);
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
    const [state] = await tx.query<{ hasFailed: boolean; isAwaited: boolean; nextPage: number | null }>(
      `SELECT EXISTS (SELECT FROM listing_failures WHERE run_id = $1 AND tier = $2 AND uri = $4) AS "hasFailed",
              EXISTS (SELECT FROM fetch_waiters WHERE hash = $3 AND correlation_id = $1 AND listing_of_tier = $2) AS "isAwaited",
              (SELECT next_page FROM fetch_jobs WHERE hash = $3) AS "nextPage"`,
      [run.id, record.tier, address.hash, address.uri],
    );
    if (state!.hasFailed) return { isDone: true, hasPages: true };
    if (!state!.isAwaited) {
      const waiter = {
        address,
        seasonYear: null,
        correlationId: run.id,
        isUrgent: true,
        listingOfTier: record.tier,
      };
      await this.desk.wait(tx, [waiter]);
    }
    return { isDone: false, storedPages: (state!.nextPage ?? 1) - 1 };
  }
}
