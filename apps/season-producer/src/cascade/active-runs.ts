import type { DocumentType, RunTier } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { isAbandoned, LedgerEntry, SourcingRun, tiersOfRun } from '@sluice/seasons/runs';

export type ActiveRun = SourcingRun & { tiers: RunTier[] };

/** Documents that game rosters name but a later tier owns. A run without that tier does not follow them. */
export const OWNING_TIERS: Partial<Record<DocumentType, RunTier>> = {
  AthleteSeason: 'athleteSeason',
  PlayerGameStatistics: 'playerGameStatistics',
};

export function follows(run: ActiveRun, type: DocumentType): boolean {
  // A season of summaries reads schedules only to check its scoreboards.
  if (type === 'Event' && run.kind === 'season') return run.detail === 'full';
  const owner = OWNING_TIERS[type];
  return !owner || run.tiers.includes(owner);
}

/** The runs that one transaction touches, each read once. */
export class ActiveRuns {
  private readonly runs = new Map<string, ActiveRun | undefined>();

  constructor(private readonly tx: Transaction) {}

  /** Nothing for a run that was abandoned, or for a correlation id that another program made up. */
  async get(id: string): Promise<ActiveRun | undefined> {
    if (!this.runs.has(id)) {
      const run = await this.tx.manager.findOneBy(SourcingRun, { id });
      const tiers = await tiersOfRun(this.tx, id);
      // A later tick has taken over this one's ledger, so a replayed dead letter could never complete it again.
      const isSuperseded =
        run?.kind === 'recurring' &&
        run.state === 'completed' &&
        !(await this.tx.manager.existsBy(LedgerEntry, { runId: id }));
      this.runs.set(
        id,
        run && !isAbandoned(run) && !isSuperseded
          ? { ...run, tiers: tiers.map(({ tier }) => tier) }
          : undefined,
      );
    }
    return this.runs.get(id);
  }

  touched(): ActiveRun[] {
    return [...this.runs.values()].filter((run) => run !== undefined);
  }
}
