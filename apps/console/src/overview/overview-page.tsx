import type { Overview, OverviewWarning, Page, RunStatus } from '@sluice/contracts';
import { type Live, useLive } from '../data/use-live.js';
import { Badge, Card, Notice, PageHeader, Stat, Time } from '../parts/basics.js';
import { count } from '../parts/format.js';
import { LineChart, Sparkline } from '../parts/line-chart.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { RunsTable } from '../seasons/runs-table.js';

function Warning({ kind, message, correlationId, dataset }: OverviewWarning) {
  const href =
    kind === 'deadLetters'
      ? '#/dead-letters'
      : dataset
        ? `#/datasets/${dataset}`
        : correlationId && `#/seasons/${correlationId}`;
  return (
    <Notice tone="warn">
      <span>{message}</span>
      {href && <a href={href}>Open</a>}
    </Notice>
  );
}

function Services({ services }: Pick<Overview, 'services'>) {
  const state = ({ replicas, lastSeenUtc }: Overview['services'][number]) => {
    if (replicas > 0) return <Badge tone="good">{replicas > 1 ? `${replicas} running` : 'running'}</Badge>;
    return lastSeenUtc ? (
      <Badge tone="bad">
        last seen <Time at={lastSeenUtc} />
      </Badge>
    ) : (
      <Badge>not running</Badge>
    );
  };
  return (
    <Card title="Services">
      <ul class="pairs">
        {services.map((service) => (
          <li key={service.name}>
            {service.name} {state(service)}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Queues({ queues }: Pick<Overview, 'queues'>) {
  return (
    <Card title="Queues">
      <ul class="pairs">
        {queues.map(({ name, depth, history }) => (
          <li key={name}>
            <span>{name.replace(/^sluice\./, '')}</span>
            <span class="actions">
              <Sparkline values={history} label={`Depth of ${name}`} /> <b class="depth">{count(depth)}</b>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function OverviewPage({ overview }: { overview: Live<Overview> }) {
  const running =
    useLive<Page<RunStatus>>('sourcing/historical/seasons?state=running&pageSize=10').data?.items ?? [];
  const { data } = overview;
  return (
    <>
      <PageHeader
        title="Overview"
        note={data && `Sluice ${data.version} · ${data.store} store · ${data.bus} bus`}
      />
      <Loaded from={overview}>
        {({ warnings, services, queues, activity, pausedHosts, deadLetters }) => (
          <>
            {warnings.length === 0 && !overview.error && <Notice tone="good">All is well.</Notice>}
            {warnings.map((warning) => (
              <Warning key={warning.message} {...warning} />
            ))}
            <div class="stats">
              <Stat
                label="Services running"
                value={`${services.filter(({ replicas }) => replicas > 0).length} of ${services.length}`}
              />
              <Stat label="Messages a second" value={count(activity.at(-1)?.messagesPerSecond ?? 0)} />
              <Stat label="Messages waiting" value={count(activity.at(-1)?.waiting ?? 0)} />
              <Stat label="Paused hosts" value={count(pausedHosts.length)} />
              <Stat label="Dead letters" value={count(deadLetters)} href="#/dead-letters" />
            </div>
            {running.length > 0 && (
              <Card title="Running seasons">
                <RunsTable runs={running} />
              </Card>
            )}
            <div class="columns">
              <Card title="Throughput">
                <LineChart
                  label="Messages a second"
                  since={activity[0]?.atUtc}
                  values={activity.map((sample) => sample.messagesPerSecond)}
                />
              </Card>
              <Card title="Queue depth">
                <LineChart
                  label="Messages waiting"
                  since={activity[0]?.atUtc}
                  values={activity.map((sample) => sample.waiting)}
                />
              </Card>
              <Services services={services} />
              <Queues queues={queues} />
            </div>
            <Card title="Paused hosts">
              <Table
                rows={pausedHosts}
                keyOf={({ host }) => host}
                empty={<Empty title="No host is paused" />}
                columns={[
                  ['Host', ({ host }) => host],
                  ['Resumes', ({ pausedUntil }) => <Time at={pausedUntil} />],
                  ['Why', ({ reason }) => reason, 'wide'],
                ]}
              />
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}
