import type { RunStatus, TierStatus } from '@sluice/contracts';
import { api, query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Badge, Card, Notice, PageHeader, Progress, Stat, Time } from '../parts/basics.js';
import { count, duration, plural, withoutLeague, words } from '../parts/format.js';
import { Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { RunRecords } from './records.js';
import { RunMessages } from './run-messages.js';
import { RunBadge, RUNS, runTitle } from './runs-table.js';
import { Timeline } from './timeline.js';
import { Verification } from './verification.js';

function RunActions({ run: { correlationId, state, hasGaps } }: { run: RunStatus }) {
  const act = (action: string, done: string) => () =>
    api('POST', `${RUNS}/${correlationId}/${action}`).then(() => done);
  const isLive = state === 'running' || state === 'paused';
  return (
    <>
      {isLive &&
        (state === 'running' ? (
          <Action run={act('pause', 'Paused.')}>Pause</Action>
        ) : (
          <Action isPrimary run={act('resume', 'Resumed.')}>
            Resume
          </Action>
        ))}
      {hasGaps && (isLive || state === 'completed') && (
        <Action isPrimary run={act('retry', 'Retrying what failed.')}>
          Retry failed
        </Action>
      )}
      {isLive && (
        <Action confirm="Cancel this run? What it has collected stays." run={act('cancel', 'Cancelled.')}>
          Cancel run
        </Action>
      )}
    </>
  );
}

function TierBadge({ tier }: { tier: TierStatus }) {
  if (!tier.isEnabled) return <Badge tone="warn">Disabled</Badge>;
  if (tier.state === 'completed')
    return <Badge tone={tier.hasGaps ? 'bad' : 'good'}>{tier.hasGaps ? 'Has gaps' : 'Completed'}</Badge>;
  return <Badge tone={tier.state === 'scheduled' ? 'plain' : 'busy'}>{words(tier.state)}</Badge>;
}

function Run({ run }: { run: RunStatus }) {
  const note = (
    <>
      <RunBadge run={run} /> {run.detail} detail · {run.pacing} pacing · scope {run.scope} ·{' '}
      <code>{run.correlationId}</code>
    </>
  );
  return (
    <>
      <PageHeader title={runTitle(run)} parent="Seasons" note={note}>
        {run.kind === 'season' && run.documents.processed > 0 && (
          <a class="button" href={`#/results${query({ sport: run.sport, seasonYear: run.seasonYear })}`}>
            Results and export
          </a>
        )}
        <RunActions run={run} />
      </PageHeader>
      {run.espnPausedUntilUtc && (
        <Notice tone="warn">
          <span>
            ESPN is paused after a block. Fetching resumes <Time at={run.espnPausedUntilUtc} />.
          </span>
        </Notice>
      )}
      {run.espnRefusal && <Notice tone="bad">{run.espnRefusal}</Notice>}
      {run.espnOutage && (
        <Notice tone="warn">
          <span>
            ESPN stopped answering <Time at={run.espnOutage.sinceUtc} />: {run.espnOutage.reason} The run goes
            on by itself when it is back.
          </span>
        </Notice>
      )}
      {run.state === 'cancelled' && (
        <Notice tone="plain">
          This run was cancelled. It fetches nothing more, and what it collected stays.
        </Notice>
      )}
      {run.state === 'running' &&
        run.tiers.some(({ isEnabled, state }) => !isEnabled && state !== 'completed') && (
          <Notice tone="warn">
            A disabled tier lists nothing new. What it has already listed is still fetched, with the documents
            that those link to. Pause the run to stop all fetching.
          </Notice>
        )}
      {run.stuckBecause && (
        <Notice tone="bad">
          <div>
            {run.stuckBecause}
            <ul>
              {run.waitingFor.map(({ uri, waiters }) => (
                <li>
                  <code>{withoutLeague(uri)}</code>: {plural(waiters, 'document')} waiting
                </li>
              ))}
            </ul>
          </div>
        </Notice>
      )}
      <div class="stats">
        <Stat label="Progress" value={`${run.percent}%`} />
        <Stat label="Time left" value={run.secondsLeft ? duration(run.secondsLeft) : '–'} />
        <Stat label="Documents" value={count(run.documents.processed)} />
        <Stat label="Documents a second" value={run.documentsPerSecond.toFixed(1)} />
        <Stat label="Failed" value={count(run.documents.failed)} />
      </div>
      <Card title="Timeline">
        <Timeline run={run} />
      </Card>
      <Card title="Tiers">
        <Table
          rows={run.tiers}
          keyOf={({ tier }) => tier}
          columns={[
            ['Tier', ({ tier }) => words(tier)],
            ['State', (tier) => <TierBadge tier={tier} />],
            ['Progress', ({ tier, percent }) => <Progress percent={percent} label={words(tier)} />, 'wide'],
            ['Fetched', ({ documents }) => count(documents.fetched), 'number'],
            ['Processed', ({ documents }) => count(documents.processed), 'number'],
            ['Parked', ({ documents }) => count(documents.parked), 'number'],
            ['Failed', ({ documents }) => count(documents.failed), 'number'],
            [
              'Duration',
              ({ durationSeconds }) => (durationSeconds === null ? '–' : duration(durationSeconds)),
              'number',
            ],
          ]}
        />
      </Card>
      <Verification run={run} />
      <RunRecords id={run.correlationId} />
      <RunMessages id={run.correlationId} />
    </>
  );
}

export function RunPage({ id }: { id: string }) {
  return <Loaded from={useLive<RunStatus>(`${RUNS}/${id}/status`)}>{(run) => <Run run={run} />}</Loaded>;
}
