import { storableJson, type Transaction } from '@sluice/platform/database';
import { isOpen, LEDGER_COLUMNS, type LedgerEntry } from '@sluice/seasons';

export interface EntryKey {
  runId: string;
  hash: string;
}

const keyOf = ({ runId, hash }: EntryKey) => runId + hash;

/** The ledger entries that one transaction works on: read in bulk, changed in memory, written in bulk. */
export class LedgerBook {
  private readonly entries = new Map<string, LedgerEntry | undefined>();
  private readonly changed = new Set<LedgerEntry>();

  constructor(private readonly tx: Transaction) {}

  async load(keys: EntryKey[]): Promise<void> {
    const unknown = keys.filter((key) => !this.entries.has(keyOf(key)));
    if (unknown.length === 0) return;
    for (const key of unknown) this.entries.set(keyOf(key), undefined);
    const distinct = [...new Map(unknown.map((key) => [keyOf(key), key])).values()];
    // Looking each key up by itself keeps the planner off the index of the whole run.
    const found = await this.tx.query<LedgerEntry>(
      `SELECT entry.* FROM unnest($1::text[], $2::text[]) AS wanted (id, run), LATERAL (
         SELECT ${LEDGER_COLUMNS} FROM ledger WHERE hash = wanted.id AND run_id::text = wanted.run LIMIT 1) entry`,
      [distinct.map(({ hash }) => hash), distinct.map(({ runId }) => runId)],
    );
    for (const entry of found) this.entries.set(keyOf(entry), entry);
  }

  /** The key must have been loaded. */
  get(key: EntryKey): LedgerEntry | undefined {
    return this.entries.get(keyOf(key));
  }

  add(entry: LedgerEntry): LedgerEntry {
    this.entries.set(keyOf(entry), entry);
    this.changed.add(entry);
    return entry;
  }

  change(entry: LedgerEntry, changes: Partial<LedgerEntry>): void {
    this.changed.add(Object.assign(entry, changes));
  }

  /** The parked entries, of any run, that wait for one of these URIs. Call `save` first. */
  async parkedOn(uris: string[]): Promise<EntryKey[]> {
    if (uris.length === 0) return [];
    return this.tx.query(
      `SELECT run_id AS "runId", hash FROM ledger WHERE state = 'parked' AND waiting_for && $1`,
      [uris],
    );
  }

  /** Those of the hashes that some run has put in the tables. */
  async processedAnywhere(hashes: string[]): Promise<Set<string>> {
    if (hashes.length === 0) return new Set();
    const rows = await this.tx.query<{ hash: string }>(
      `SELECT hash FROM ledger WHERE hash = ANY($1) AND state = 'processed'`,
      [hashes],
    );
    return new Set(rows.map(({ hash }) => hash));
  }

  async save(): Promise<void> {
    if (this.changed.size === 0) return;
    await this.tx.query(
      `INSERT INTO ledger
       SELECT hash, "runId", uri, "documentType", "parentId", tier, "isTierItem", state, "isStale", "waitingFor",
              reason, "rowCount", CASE WHEN NOT "isOpen" THEN clock_timestamp() END
       FROM json_to_recordset($1) AS entry (
         hash text, "runId" uuid, uri text, "documentType" text, "parentId" text, tier text, "isTierItem" boolean,
         state text, "isStale" boolean, "waitingFor" text[], reason text, "rowCount" integer, "isOpen" boolean)
       ON CONFLICT (hash, run_id) DO UPDATE SET
         tier = excluded.tier, is_tier_item = excluded.is_tier_item, state = excluded.state, is_stale = excluded.is_stale,
         waiting_for = excluded.waiting_for, reason = excluded.reason, row_count = excluded.row_count,
         closed_at = excluded.closed_at`,
      [storableJson([...this.changed].map((entry) => ({ ...entry, isOpen: isOpen(entry) })))],
    );
    this.changed.clear();
  }
}
