import type { Sql } from '@sluice/platform/database';
import { gauge } from '@sluice/platform/telemetry';
import { troubledRuns } from '@sluice/seasons/runs';

const runsStalled = gauge('sluice_season_runs_stalled', 'Seasons with work left that have stopped moving.');

export async function refreshRunGauges(sql: Sql): Promise<void> {
  runsStalled.set((await troubledRuns(sql)).filter(({ hasStalled }) => hasStalled).length);
}
