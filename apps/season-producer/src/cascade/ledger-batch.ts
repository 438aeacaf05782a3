import type { Transaction } from '@sluice/platform/database';
import type { Address } from '@sluice/seasons/espn';
import {
  type EntryKey,
  findEntries,
  LEDGER_LIFECYCLE,
  type LedgerEntry,
  saveEntries,
} from '@sluice/seasons/runs';

type Place = Pick<LedgerEntry, 'tier' | 'parentId' | 'state'>;

export const UNEXPLAINED = { isStale: false, cause: null, reason: null };

const idOf = ({ runId, hash }: EntryKey) => runId + hash;

/** The ledger entries that one transaction works on: read in bulk, changed in memory, written in bulk. */
export class LedgerBatch {
  private readonly entries = new Map<string, LedgerEntry | undefined>();
  private readonly changed = new Set<LedgerEntry>();

  constructor(private readonly tx: Transaction) {}

  async load(keys: EntryKey[]): Promise<void> {
    const unknown = keys.filter((key) => !this.entries.has(idOf(key)));
    if (unknown.length === 0) return;
    for (const key of unknown) this.entries.set(idOf(key), undefined);
    const distinct = [...new Map(unknown.map((key) => [idOf(key), key])).values()];
    for (const entry of await findEntries(this.tx, distinct)) this.entries.set(idOf(entry), entry);
  }

  /** The key must have been loaded. */
  get(key: EntryKey): LedgerEntry | undefined {
    return this.entries.get(idOf(key));
  }

  add(runId: string, { hash, uri, documentType }: Address, place: Place): LedgerEntry {
    const blank = { isTierItem: false, waitingFor: null, rowCount: null, closedAt: null, ...UNEXPLAINED };
    const entry = { ...blank, ...place, hash, runId, uri, documentType };
    this.entries.set(idOf(entry), entry);
    this.changed.add(entry);
    return entry;
  }

  /** Opens a document's entry, unless this pass of the run has it already. The key must have been loaded. */
  open(runId: string, address: Address, place: Place): LedgerEntry | undefined {
    const known = this.get({ runId, hash: address.hash });
    if (!known) return this.add(runId, address, place);
    if (!known.isStale) return undefined;
    this.change(known, { state: place.state, ...UNEXPLAINED });
    return known;
  }

  change(entry: LedgerEntry, changes: Partial<LedgerEntry>): void {
    if (changes.state && changes.state !== entry.state)
      LEDGER_LIFECYCLE.assertMove(entry.state, changes.state);
    this.changed.add(Object.assign(entry, changes));
  }

  async save(): Promise<void> {
    if (this.changed.size === 0) return;
    await saveEntries(this.tx, [...this.changed]);
    this.changed.clear();
  }
}
