import { type OverviewWarning, type RunStatus, SPORT_NAMES } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import {
  hasGapsIn,
  lastEndedTick,
  refusalOf,
  ResourceIndex,
  runsToWatch,
  troubledRuns,
} from '@sluice/seasons/runs';
import { rebuildNotice } from '@sluice/seasons/tables';
import type { RunStatusReader } from './run-status.js';

const MAX_RUNS_READ = 10;

/** A run as people call it, such as "College football 2023". */
export function runTitle({
  kind,
  sport,
  seasonYear,
}: Pick<RunStatus, 'kind' | 'sport' | 'seasonYear'>): string {
  if (kind === 'season') return `${SPORT_NAMES[sport]} ${seasonYear}`;
  return `${SPORT_NAMES[sport]} (${kind === 'recurring' ? 'a recurring record' : 'a single document'})`;
}

async function troubleWarnings(sql: Sql): Promise<OverviewWarning[]> {
  const warnings: OverviewWarning[] = [];
  for (const run of await troubledRuns(sql)) {
    const correlationId = run.id;
    if (run.hasStalled)
      warnings.push({ kind: 'runStalled', correlationId, message: `${runTitle(run)} has stalled.` });
    else {
      const why = (await refusalOf(sql, run.id)) ?? 'A repair may fill them.';
      warnings.push({
        kind: 'runFailed',
        correlationId,
        message: `${runTitle(run)} ended with gaps. ${why}`,
      });
    }
  }
  const notice = await rebuildNotice(sql);
  if (notice) warnings.push({ kind: 'rebuildNeeded', message: notice, fix: 'Run "sluice rebuild".' });
  return warnings;
}

/** What is wrong with the runs now. Each warning is read from their state, so it clears by itself. */
export async function runWarnings(sql: Sql, statuses: RunStatusReader): Promise<OverviewWarning[]> {
  const warnings = await troubleWarnings(sql);
  const warn = (kind: OverviewWarning['kind'], { correlationId }: RunStatus, message: string) => {
    if (kind === 'runStuck' || !warnings.some((other) => other.kind === kind))
      warnings.push({ kind, correlationId, message });
  };
  for (const { id } of await runsToWatch(sql, MAX_RUNS_READ)) {
    const run = await statuses.status(id);
    if (run.stuckBecause) warn('runStuck', run, `${runTitle(run)} is stuck. ${run.stuckBecause}`);
    if (run.espnPausedUntilUtc)
      warn('espnPaused', run, `ESPN has blocked Sluice, which tries again at ${run.espnPausedUntilUtc}.`);
    if (run.espnRefusal) warn('espnPaused', run, run.espnRefusal);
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
        message: `The last tick of a recurring record of ${SPORT_NAMES[record.sportId]} ended with gaps.`,
      });
  }
  return warnings;
}
