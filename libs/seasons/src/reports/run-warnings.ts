import type { OverviewWarning, RunStatus } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { hasGapsIn, lastEndedTick, ResourceIndex, runsToWatch, troubledRuns } from '@sluice/seasons/runs';
import type { RunStatusReader } from './run-status.js';

const MAX_RUNS_READ = 10;

const titleOf = ({ kind, sport, seasonYear }: RunStatus) =>
  kind === 'season'
    ? `${sport} ${seasonYear}`
    : kind === 'recurring'
      ? `A recurring record of ${sport}`
      : `A document of ${sport}`;

/** What is wrong with the runs now. Each warning is read from their state, so it clears by itself. */
export async function runWarnings(sql: Sql, statuses: RunStatusReader): Promise<OverviewWarning[]> {
  const warnings = await troubledRuns(sql);
  const warn = (kind: OverviewWarning['kind'], { correlationId }: RunStatus, message: string) => {
    if (kind === 'runStuck' || !warnings.some((other) => other.kind === kind))
      warnings.push({ kind, correlationId, message });
  };
  for (const { id } of await runsToWatch(sql, MAX_RUNS_READ)) {
    const run = await statuses.status(id);
    if (run.stuckBecause) warn('runStuck', run, `${titleOf(run)} is stuck. ${run.stuckBecause}`);
    if (run.espnPausedUntilUtc)
      warn('espnPaused', run, `ESPN has blocked Sluice, which tries again at ${run.espnPausedUntilUtc}.`);
    if (run.espnOutage)
      warn(
        'espnAway',
        run,
        `ESPN has not answered since ${run.espnOutage.sinceUtc}: ${run.espnOutage.reason}`,
      );
  }
  for (const record of await sql.manager.findBy(ResourceIndex, { isRecurring: true })) {
    const tick = await lastEndedTick(sql, record);
    if (tick?.finalCounts && hasGapsIn(tick.finalCounts))
      warnings.push({
        kind: 'tickFailed',
        correlationId: tick.id,
        message: `The last tick of the recurring record ${record.name} ended with gaps.`,
      });
  }
  return warnings;
}
