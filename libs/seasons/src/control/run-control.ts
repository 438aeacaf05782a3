import { Injectable } from '@nestjs/common';
import type { RollbackReport, RollbackRequest, RunState, VerifyResult } from '@sluice/contracts';
import { Database, type Transaction } from '@sluice/platform/database';
import { ConflictError } from '@sluice/platform/errors';
import { cancelDelayedMessages, deleteDeadLetters } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { verifyRun, seasonsOfRun, updateRatings } from '@sluice/seasons/reports';
import {
  changeIndexes,
  changeRun,
  countRun,
  deleteIndexes,
  findRun,
  lockFetches,
  lockRun,
  moveRun,
  RUN_LIFECYCLE,
  SourcingRun,
  summariesOfSameGames,
  withdrawFetches,
} from '@sluice/seasons/runs';
import { projectStored } from './rebuild.js';
import { removeUnreferenced } from './rollback-store.js';
import { TierControl } from './tier-control.js';

type Action = 'pause' | 'resume' | 'cancel' | 'retry' | 'repair' | 'verify' | 'roll back';

/** Repeating a move is harmless. */
const canBecome = (next: RunState) => (state: RunState) =>
  state === next || RUN_LIFECYCLE.allows(state, next);

/** When each action is allowed, by the run's lifecycle. Only what can be paused can be resumed. */
const IS_ALLOWED: Record<Action, (state: RunState) => boolean> = {
  pause: canBecome('paused'),
  resume: canBecome('paused'),
  cancel: canBecome('cancelled'),
  retry: canBecome('running'),
  repair: canBecome('running'),
  verify: (state) => state !== 'rolledBack',
  'roll back': canBecome('rolledBack'),
};

class DryRun extends Error {
  constructor(readonly report: RollbackReport) {
    super('dry run');
  }
}

/** Withdraws the run from the fetcher. Its historical records go, so a new run has the only set. */
export async function endRun(tx: Transaction, id: string, state: RunState): Promise<void> {
  await lockFetches(tx);
  if (state === 'cancelled')
    await changeRun(tx, id, { finalCounts: (await findRun(tx, id)).finalCounts ?? (await countRun(tx, id)) });
  await moveRun(tx, id, state);
  await deleteIndexes(tx, { correlationId: id, isRecurring: false });
  await changeIndexes(tx, { correlationId: id }, { isQueued: false });
  await deleteDeadLetters(tx, { correlationId: id });
  await cancelDelayedMessages(tx, id);
  await withdrawFetches(tx, id);
}

/** What an operator can do to a run. */
@Injectable()
export class RunControl {
  constructor(
    private readonly database: Database,
    private readonly tiers: TierControl,
  ) {}

  pause(id: string): Promise<void> {
    return this.act('pause', id, (tx) => moveRun(tx, id, 'paused'));
  }

  resume(id: string): Promise<void> {
    return this.act('resume', id, async (tx, run) => {
      await moveRun(tx, id, 'running');
      await this.tiers.announce(tx, run);
    });
  }

  cancel(id: string): Promise<void> {
    return this.act('cancel', id, (tx) => endRun(tx, id, 'cancelled'));
  }

  /** Requests again only what failed. Returns how many documents and listings that is. */
  retry(id: string): Promise<number> {
    return this.act('retry', id, (tx, run) => this.tiers.retry(tx, run, ['failed']));
  }

  /** With `repair`, also requests again what failed here; the run then completes and verifies once more. */
  verify(id: string, { repair = false } = {}): Promise<VerifyResult> {
    return this.act(repair ? 'repair' : 'verify', id, async (tx, run) => {
      const { report, hashesToRepair } = await verifyRun(tx, run);
      await changeRun(tx, id, { verification: report });
      if (!repair) return { ...report, repairing: 0 };
      await this.tiers.requestAgain(tx, run, hashesToRepair);
      return { ...report, repairing: hashesToRepair.length + (await this.tiers.relistFailed(tx, run)) };
    });
  }

  /** A dry run does all the work and then rolls its transaction back, so its figures are exact. */
  async rollBack(id: string, { dryRun, keepDocuments }: RollbackRequest): Promise<RollbackReport> {
    try {
      return await this.act('roll back', id, async (tx, run) => {
        await endRun(tx, id, 'rolledBack');
        const seasonYears = await seasonsOfRun(tx, id, run.sport);
        const summaries = await summariesOfSameGames(tx, run);
        const report = {
          correlationId: id,
          dryRun,
          ...(await removeUnreferenced(tx, run, { keepDocuments })),
        };
        if (dryRun) throw new DryRun(report);
        // This run's rows had replaced theirs.
        await projectStored(tx, run.sport, summaries);
        await updateRatings(tx, run.sport, seasonYears);
        return report;
      });
    } catch (error) {
      if (error instanceof DryRun) return error.report;
      throw error;
    }
  }

  private act<T>(
    action: Action,
    id: string,
    work: (tx: Transaction, run: SourcingRun) => Promise<T>,
  ): Promise<T> {
    const guarded = async (tx: Transaction) => {
      const run = await lockRun(tx, id);
      if (!IS_ALLOWED[action](run.state)) {
        throw new ConflictError(`Cannot ${action} run ${id}: it is ${run.state}.`);
      }
      tx.afterCommit(() => log.info({ correlationId: id, action }, 'An operator acted on the run'));
      return work(tx, run);
    };
    return this.database.transaction(guarded, { isLong: action === 'roll back' });
  }
}
