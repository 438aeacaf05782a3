import { type RunStatus, SPORT_NAMES } from '@sluice/contracts';
import { Badge, Progress, Time, type Tone } from '../parts/basics.js';
import { count, duration, withoutLeague, words } from '../parts/format.js';
import { Empty } from '../parts/states.js';
import { Table } from '../parts/table.js';

export const RUNS = 'sourcing/historical/seasons';

const TONES: Record<RunStatus['state'], Tone> = {
  running: 'busy',
  paused: 'warn',
  completed: 'good',
  cancelled: 'plain',
  rolledBack: 'plain',
};

export const runTitle = ({ kind, sport, seasonYear, uri }: RunStatus) =>
  `${SPORT_NAMES[sport]} ${kind === 'season' ? seasonYear : withoutLeague(uri ?? '')}`;

export function RunBadge({ run }: { run: RunStatus }) {
  if (run.stuckBecause) return <Badge tone="bad">Stuck</Badge>;
  if (run.state === 'completed' && (run.hasGaps || run.verification?.passed === false))
    return <Badge tone="bad">Has gaps</Badge>;
  return (
    <Badge tone={TONES[run.state]}>
      {run.state === 'completed' && run.verification ? 'Verified' : words(run.state)}
    </Badge>
  );
}

export function RunsTable({ runs }: { runs: RunStatus[] }) {
  return (
    <Table
      rows={runs}
      keyOf={(run) => run.correlationId}
      empty={
        <Empty title="No seasons yet">
          Choose a league and a year above. Sluice fetches it, verifies it and tells you here.
        </Empty>
      }
      columns={[
        ['Season', (run) => <a href={`#/seasons/${run.correlationId}`}>{runTitle(run)}</a>],
        ['State', (run) => <RunBadge run={run} />],
        ['Progress', (run) => <Progress percent={run.percent} label={runTitle(run)} />, 'wide'],
        ['Documents', (run) => count(run.documents.processed), 'number'],
        ['Time left', (run) => (run.secondsLeft ? duration(run.secondsLeft) : '–'), 'number'],
        ['Started', (run) => <Time at={run.startedUtc} />, 'number'],
      ]}
    />
  );
}
