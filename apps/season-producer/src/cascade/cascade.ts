import {
  type DocumentMessage,
  type DocumentType,
  type RunTier,
  SeasonEvents,
  type Sport,
} from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { type Cause, message, type OutgoingMessage } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { readDocuments, teamsOfCoaches } from '@sluice/seasons/documents';
import { type Address, addressOf, dailyScoreboards } from '@sluice/seasons/espn';
import {
  batchesOf,
  DocumentShapeError,
  projectDocument,
  type Projection,
  TableWriter,
} from '@sluice/seasons/parsers';
import {
  documentMessageOf,
  entriesParkedOn,
  type EntryKey,
  isOpen,
  type LedgerEntry,
  mayRequestDependency,
  processedAnywhere,
} from '@sluice/seasons/runs';
import { documentsClosed, documentsParked } from '../metrics.js';
import { type ActiveRun, type ActiveRuns, follows, OWNING_TIERS } from './active-runs.js';
import { LedgerBatch, UNEXPLAINED } from './ledger-batch.js';

/** The fetcher's answer about one document. Without `json`, the document is read from the store. */
export interface Arrival {
  document: DocumentMessage;
  cause: Cause;
  answer: { json: string | null } | 'unavailable' | { failure: string; isRefusal?: boolean };
}

interface Work {
  run: ActiveRun;
  entry: LedgerEntry;
  address: Address;
  cause: Cause;
  json: string | null;
}

type Parent = Pick<Work, 'run' | 'entry' | 'cause'>;
type Parsed = Work & { projection: Projection };

const DEPENDENCY_TYPES: DocumentType[] = ['Season', 'Venue', 'Franchise', 'TeamSeason', 'Event'];

/**
 * Takes one batch of a sport's documents into the tables. A document's children open in the transaction
 * that closes it, and one that lacks a dependency parks until that closes. The caller holds the sport's lock.
 */
export class Cascade {
  readonly requests: OutgoingMessage[] = [];
  /** The runs in which a document closed. A repeated message closes none. */
  readonly advancedRuns = new Set<string>();
  private readonly ledger: LedgerBatch;
  private readonly closedDependencies: string[] = [];

  constructor(
    private readonly tx: Transaction,
    private readonly sport: Sport,
    private readonly runs: ActiveRuns,
  ) {
    this.ledger = new LedgerBatch(tx);
  }

  async apply(arrivals: Arrival[]): Promise<void> {
    const addressed = arrivals.flatMap((arrival) => {
      const address = addressOf(arrival.document.uri);
      return address?.sport === this.sport
        ? [{ ...arrival, address, runId: arrival.cause.correlationId, hash: address.hash }]
        : [];
    });
    await this.ledger.load(addressed);
    const work = new Map<LedgerEntry, Work>();
    for (const arrival of addressed) {
      const admitted = await this.admit(arrival);
      if (admitted) work.set(admitted.entry, admitted);
    }
    for (const batch of batchesOf([...work.values()])) await this.project(batch);
    await this.ledger.save();

    while (this.closedDependencies.length > 0) {
      const parked = await entriesParkedOn(this.tx, this.closedDependencies.splice(0));
      for (const batch of batchesOf(await this.wake(parked))) await this.project(batch);
    }
  }

  /** Books an answer, and returns the work that it leaves. A repeat leaves none. */
  private async admit(arrival: Arrival & EntryKey & { address: Address }): Promise<Work | undefined> {
    const { document, answer, address, cause } = arrival;
    const run = await this.runs.get(arrival.runId);
    const tier = run?.tiers.find((own) => own === document.tier);
    const known = this.ledger.get(arrival);
    if (!run || (!known && !tier)) return undefined;
    const entry =
      known ??
      this.ledger.add(run.id, address, {
        tier: tier!,
        parentId: document.parentId ?? null,
        state: 'requested',
      });
    // What came as a dependency is read again as an item of its tier, which follows more of its links.
    const becomesTierItem = Boolean(tier && document.isTierItem) && !entry.isTierItem;
    if (becomesTierItem) this.ledger.change(entry, { isTierItem: true, tier });
    const isProcessed = entry.state === 'processed' && !entry.isStale;
    if (answer !== 'unavailable' && 'json' in answer) {
      return isProcessed && !becomesTierItem ? undefined : { run, entry, address, cause, json: answer.json };
    }
    if (!isProcessed && entry.state !== 'parked') await this.bookMiss(answer, { run, entry, cause, address });
    return undefined;
  }

  private async bookMiss(
    answer: Exclude<Arrival['answer'], { json: unknown }>,
    work: Omit<Work, 'json'>,
  ): Promise<void> {
    if (answer !== 'unavailable') {
      const cause = answer.isRefusal ? 'refused' : 'fetch_failed';
      this.close(work.entry, 'failed', { cause, reason: answer.failure });
      return;
    }
    this.close(work.entry, 'unavailable');
    if (work.address.documentType === 'Scoreboard') await this.openDaysOf(work);
  }

  private async wake(keys: EntryKey[]): Promise<Work[]> {
    await this.ledger.load(keys);
    const work: Work[] = [];
    for (const key of keys) {
      const run = await this.runs.get(key.runId);
      const entry = this.ledger.get(key)!;
      if (!run || entry.state !== 'parked') continue;
      work.push({ run, entry, address: addressOf(entry.uri)!, cause: { correlationId: run.id }, json: null });
    }
    return work;
  }

  private async project(work: Work[]): Promise<void> {
    const parsed = await this.parse(work);
    const needs = parsed.flatMap(({ run, entry, projection }) =>
      (projection.needs ?? []).map(({ address }) => ({ run, entry, address })),
    );
    const children = new Map(parsed.map((item) => [item, this.childrenOf(item)]));
    await this.ledger.load([
      ...needs.map(({ run, address }) => ({ runId: run.id, hash: address.hash })),
      ...[...children].flatMap(([{ run }, addresses]) =>
        addresses.map(({ hash }) => ({ runId: run.id, hash })),
      ),
    ]);
    // What may not be requested can still be in the tables, from another run.
    const inTables = await processedAnywhere(
      this.tx,
      needs
        .filter(
          ({ run, entry, address }) =>
            !mayRequestDependency(run.dependencyRequests, entry, address.documentType),
        )
        .map(({ address }) => address.hash),
    );

    const writer = new TableWriter(this.sport);
    for (const item of parsed) {
      if (this.parks(item, inTables)) continue;
      const rowCount = writer.add(item.address, item.projection);
      const { doubt } = item.projection;
      this.close(item.entry, 'processed', { rowCount, ...(doubt && { cause: 'doubtful', reason: doubt }) });
      for (const child of children.get(item)!) this.open(item, child, OWNING_TIERS[child.documentType]);
    }
    await writer.write(this.tx);
    await this.ledger.save();
  }

  private async parse(work: Work[]): Promise<Parsed[]> {
    const stored = await readDocuments(
      this.tx,
      work.filter(({ json }) => json === null).map(({ address }) => address.hash),
    );
    const coaches = await teamsOfCoaches(
      this.tx,
      work.map(({ address }) => address),
    );
    return work.flatMap((item) => {
      const { run, entry, address } = item;
      try {
        const json = item.json ?? stored.get(address.hash)?.body;
        if (json === undefined) throw new DocumentShapeError('The document is no longer in the store.');
        const projection = projectDocument(address, json, {
          follows: (type) => follows(run, type),
          seasonYear: run.seasonYear,
          listsSeason: entry.isTierItem && entry.tier !== 'document',
          teamsOfCoaches: coaches,
        });
        const year = projection.seasonYear ?? run.seasonYear;
        if (run.seasonYear === null || run.kind === 'document' || year === run.seasonYear)
          return [{ ...item, projection }];
        this.close(entry, 'processed', {
          cause: 'other_season',
          reason: `It belongs to the ${year} season, so it is left out.`,
        });
      } catch (error) {
        if (!(error instanceof DocumentShapeError)) throw error;
        this.close(entry, 'failed', { cause: 'unreadable', reason: error.message });
        log.warn({ correlationId: run.id, uri: entry.uri }, `A document could not be read. ${error.message}`);
      }
      return [];
    });
  }

  private childrenOf({ run, entry, projection }: Parsed): Address[] {
    const year = run.seasonYear ?? projection.seasonYear;
    const links = [
      ...(projection.children ?? []),
      ...((entry.isTierItem && projection.childrenOfTierItem) || []),
    ];
    return links.filter(
      (link): link is Address =>
        link !== undefined && (link.seasonYear ?? year) === year && follows(run, link.documentType),
    );
  }

  /** Parks the document if something that it needs is still open, and asks for that once. */
  private parks(item: Parsed, inTables: Set<string>): boolean {
    const { run, entry, projection } = item;
    const waitingFor = (projection.needs ?? []).flatMap(({ address }) => {
      const dependency = this.ledger.get({ runId: run.id, hash: address.hash });
      if (dependency && !isOpen(dependency) && !dependency.isStale) return [];
      if (mayRequestDependency(run.dependencyRequests, entry, address.documentType)) this.open(item, address);
      else if (inTables.has(address.hash)) return [];
      return [address.uri];
    });
    if (waitingFor.length === 0) return false;
    if (entry.state !== 'parked')
      this.tx.afterCommit(() => documentsParked.inc({ sport: this.sport, tier: entry.tier }));
    this.ledger.change(entry, { state: 'parked', waitingFor, ...UNEXPLAINED });
    return true;
  }

  /** Requests a document unless the run already has it. With an `owner`, it is held for that tier instead. */
  private open({ run, entry: parent, cause }: Parent, address: Address, owner?: RunTier): void {
    const place = {
      tier: owner ?? parent.tier,
      parentId: parent.hash,
      state: owner ? 'held' : 'requested',
    } as const;
    const entry = this.ledger.open(run.id, address, place);
    if (entry && !owner)
      this.requests.push(message(SeasonEvents.documentRequested, documentMessageOf(run, entry), cause));
  }

  /** A month that ESPN will not list is read day by day. */
  private async openDaysOf(scoreboard: Parent & { address: Address }): Promise<void> {
    const days = dailyScoreboards(scoreboard.address);
    await this.ledger.load(days.map(({ hash }) => ({ runId: scoreboard.run.id, hash })));
    for (const day of days) this.open(scoreboard, day);
  }

  private close(
    entry: LedgerEntry,
    state: 'processed' | 'unavailable' | 'failed',
    details: Partial<LedgerEntry> = {},
  ) {
    this.ledger.change(entry, { state, waitingFor: null, rowCount: null, ...UNEXPLAINED, ...details });
    this.advancedRuns.add(entry.runId);
    if (DEPENDENCY_TYPES.includes(entry.documentType)) this.closedDependencies.push(entry.uri);
    this.tx.afterCommit(() => documentsClosed.inc({ sport: this.sport, tier: entry.tier, outcome: state }));
  }
}
