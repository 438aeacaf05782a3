import type { Sport, SummaryFetch } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { summaryAddress } from '@sluice/seasons/espn';
import { LedgerEntry, type LedgerState } from '@sluice/seasons/runs';

const STATES: Partial<Record<LedgerState, SummaryFetch['state']>> = {
  processed: 'stored',
  unavailable: 'unavailable',
  failed: 'failed',
};

/** What became of a game's summary: in any run that got it, or else in the latest that asked. */
export async function summaryFetchOf(sql: Sql, sport: Sport, gameId: string): Promise<SummaryFetch | null> {
  const { hash } = summaryAddress(sport, gameId);
  const entries = await sql.manager.find(LedgerEntry, { where: { hash }, order: { runId: 'DESC' } });
  const entry = entries.find(({ state }) => state === 'processed') ?? entries[0];
  return entry
    ? { state: STATES[entry.state] ?? 'pending', reason: entry.reason, correlationId: entry.runId }
    : null;
}
