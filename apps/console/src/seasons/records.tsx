import {
  type Page,
  type ResourceIndexRecord,
  type ResourceIndexWithTicks,
  SPORT_NAMES,
} from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { api, type Json } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action, Form } from '../parts/actions.js';
import { Badge, Card, Field, Time } from '../parts/basics.js';
import { Input, Select } from '../parts/fields.js';
import { withoutLeague, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { type Column, Table } from '../parts/table.js';
import { detailChoices, useLeague } from './leagues.js';
import { RUNS } from './runs-table.js';

type Record = Json<ResourceIndexWithTicks>;

const RECURRING_TYPES = [
  'TeamSeason',
  'AthleteSeason',
  'Ranking',
  'CoachSeason',
  'GroupSeason',
  'Venue',
  'Season',
];

function RecordActions({ record }: { record: Record }) {
  const path = `resourceIndex/${record.id}`;
  const toggle = () =>
    api('PATCH', path, { isEnabled: !record.isEnabled }).then(() =>
      record.isEnabled ? 'Disabled.' : 'Enabled.',
    );
  const isPaused = record.tickState === 'paused';
  const canProcess = record.isEnabled && !isPaused && (record.isRecurring || !record.lastCompletedUtc);
  async function process(): Promise<string> {
    const { correlationId } = await api<ResourceIndexRecord>('POST', `${path}/process`);
    const isDropped = record.isRecurring && correlationId === record.correlationId;
    return isDropped ? 'Its last tick is still running, so no other was started.' : 'Started.';
  }
  return (
    <>
      {canProcess && <Action run={process}>Process now</Action>}
      {isPaused && (
        <Action run={() => api('POST', `${RUNS}/${record.correlationId}/resume`).then(() => 'Resumed.')}>
          Resume
        </Action>
      )}
      {!record.isRecurring && record.lastPageIndex !== null && (
        <Action run={() => api('POST', `${path}/reset`).then(() => 'Reset. "Process now" runs it again.')}>
          Reset
        </Action>
      )}
      <Action run={toggle}>{record.isEnabled ? 'Disable' : 'Enable'}</Action>
      {record.isRecurring && (
        <Action
          confirm="Delete this recurring record? What it collected stays."
          run={() => api('DELETE', path).then(() => 'Deleted.')}
        >
          Delete
        </Action>
      )}
    </>
  );
}

function RecordState({
  record: { isEnabled, isQueued, tickState, lastTick, correlationId },
}: {
  record: Record;
}) {
  if (tickState === 'paused')
    return (
      <a href={`#/seasons/${correlationId}`}>
        <Badge tone="warn">Paused</Badge>
      </a>
    );
  if (tickState === 'running') return <Badge tone="busy">Running</Badge>;
  if (lastTick?.hasGaps)
    return (
      <a href={`#/seasons/${lastTick.correlationId}`}>
        <Badge tone="bad">Last tick failed</Badge>
      </a>
    );
  if (!isEnabled) return <Badge tone="warn">Disabled</Badge>;
  return <Badge tone={isQueued ? 'busy' : 'plain'}>{isQueued ? 'Queued' : 'Idle'}</Badge>;
}

const LAST_COLUMNS: Column<Record>[] = [
  ['State', (record) => <RecordState record={record} />],
  ['Last fetched', (record) => <Time at={record.lastCompletedUtc} />],
  ['Actions', (record) => <RecordActions record={record} />, 'actions'],
];

export function RunRecords({ id }: { id: string }) {
  const records = useLive<Page<ResourceIndexWithTicks>>(`resourceIndex?correlationId=${id}`);
  return (
    <Card title="ResourceIndex records">
      <Loaded from={records}>
        {({ items }) => (
          <Table
            rows={items}
            keyOf={(record) => record.id}
            empty={
              <Empty title="This run has no records">
                They are deleted when a run is cancelled, and some time after it completes.
              </Empty>
            }
            columns={[
              ['Ordinal', (record) => record.ordinal],
              ['Type', (record) => <span title={record.name}>{record.documentType}</span>],
              ['Path', (record) => <code>{withoutLeague(record.uri)}</code>],
              ['Page', (record) => `${record.lastPageIndex ?? 0} of ${record.totalPageCount ?? '?'}`],
              ...LAST_COLUMNS,
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Schedule({ record }: { record: Record }) {
  const change = (values: FormData) =>
    api('PATCH', `resourceIndex/${record.id}`, Object.fromEntries(values)).then(() => 'Rescheduled.');
  return (
    <details>
      <summary>
        <code>{record.cronExpression}</code>
      </summary>
      <Form label="Reschedule" submit={change}>
        <Input name="cronExpression" label="New schedule" value={record.cronExpression} required />
      </Form>
    </details>
  );
}

export function RecurringRecords() {
  const records = useLive<Page<ResourceIndexWithTicks>>('resourceIndex?isRecurring=true&pageSize=1000');
  const [sport, setSport] = useState<unknown>();
  const league = useLeague(sport);
  const create = (values: FormData) =>
    api('POST', 'resourceIndex', Object.fromEntries(values)).then(() => 'Added.');
  const nameOf = (record: Record) => `${SPORT_NAMES[record.sportId]} ${withoutLeague(record.uri)}`;
  return (
    <Card title="Recurring records">
      <Loaded from={records}>
        {({ items }) => (
          <Table
            rows={items}
            keyOf={(record) => record.id}
            empty={
              <Empty title="Nothing recurs">
                A recurring record keeps the current season fresh, and announces only what changed.
              </Empty>
            }
            columns={[
              [
                'Keeps fresh',
                (record) =>
                  record.correlationId ? (
                    <a href={`#/seasons/${record.correlationId}`}>{nameOf(record)}</a>
                  ) : (
                    nameOf(record)
                  ),
              ],
              ['Schedule', (record) => <Schedule record={record} />, 'wide'],
              ['Next run', (record) => <Time at={record.isEnabled ? record.nextRunUtc : null} />],
              ...LAST_COLUMNS,
            ]}
          />
        )}
      </Loaded>
      <Form label="Add" submit={create} onEdit={(values) => setSport(values.get('sportId'))}>
        <Select name="sportId" label="League to keep fresh" choices={SPORT_NAMES} />
        <Select
          name="documentType"
          label="Tier"
          choices={Object.fromEntries(RECURRING_TYPES.map((type) => [type, words(type)]))}
        />
        <Select name="detail" label="Detail to keep" key={league?.sport} choices={detailChoices(league)} />
        <Field label="Cron, in UTC">
          <input name="cronExpression" required defaultValue="0 6 * * *" />
        </Field>
      </Form>
    </Card>
  );
}
