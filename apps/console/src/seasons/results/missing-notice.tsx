import type { Page, RunStatus } from '@sluice/contracts';
import { api, query } from '../../data/api.js';
import { useLive } from '../../data/use-live.js';
import { Action } from '../../parts/actions.js';
import { Notice } from '../../parts/basics.js';
import { plural } from '../../parts/format.js';
import { RUNS } from '../runs-table.js';
import type { Season } from './season.js';

const REFRESH_MS = 5000;

export const Repair = ({ runId }: { runId: string }) => (
  <Action
    isPrimary
    run={() => api('POST', `${RUNS}/${runId}/verify`, { repair: true }).then(() => 'Repairing.')}
  >
    Repair
  </Action>
);

function whatFailed({ verification, documents, espnRefusal }: RunStatus): string {
  if (espnRefusal) return espnRefusal;
  const failed =
    verification?.checks.filter(({ failedHere }) => failedHere > 0).map(({ name }) => name) ?? [];
  if (failed.includes('calendar') || failed.includes('teams'))
    return "ESPN's lists of games do not fit the season's calendar or its teams, so games may be missing.";
  const what =
    documents.failed > 0
      ? `Sluice failed to fetch ${plural(documents.failed, 'document')}`
      : 'Some rows were lost here';
  return `${what}, so ${failed.includes('schedules') ? 'games or their details are' : 'some details are'} missing. That is Sluice's gap, not ESPN's.`;
}

/** Says what a season's results lack, and whose gap that is. */
export function MissingNotice({ season }: { season: Season }) {
  const run = useLive<Page<RunStatus>>(`${RUNS}${query({ ...season, pageSize: 1 })}`, REFRESH_MS).data
    ?.items[0];
  if (!run || run.state === 'rolledBack') return null;
  const link = <a href={`#/seasons/${run.correlationId}`}>Open the run</a>;
  if (run.state !== 'completed') {
    const why = { running: 'is still running', paused: 'is paused', cancelled: 'was cancelled' }[run.state];
    return (
      <Notice tone="warn">
        <span>
          These results are partial: the season's run {why}, at {run.percent}%.
        </span>
        {link}
      </Notice>
    );
  }
  if (!run.hasGaps && run.verification?.passed !== false) return null;
  return (
    <Notice tone="bad">
      <span>These results are partial. {whatFailed(run)}</span>
      {link}
      <Repair runId={run.correlationId} />
    </Notice>
  );
}
