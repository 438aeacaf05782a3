// The one answer to "what is wrong?". The overview and the console, `sluice doctor` and the metrics all ask here.
import type { OverviewWarning, RunStatus } from '@sluice/contracts';
import { countStates, type DatasetStates, needsAttention } from '@sluice/news/health';
import { loadSettings } from '@sluice/platform/config';
import type { Database } from '@sluice/platform/database';
import { countDeadLetters, unattendedWork } from '@sluice/platform/messaging';
import { listServiceInstances } from '@sluice/platform/presence';
import { EspnSettings } from '@sluice/seasons/espn';
import { RunStatusReader, runTitle, runWarnings } from '@sluice/seasons/reports';

const MAX_RUNS_READ = 50;
/** Shorter than a request's time limit, so that a silent ESPN shows before its first request fails. */
const SILENCE_MS = 20_000;

/** What only the process that asks can know, or keeps at hand. */
export interface Observed {
  outlets: DatasetStates[];
  isBrokerAway?: boolean;
  isBrokerBlocking?: boolean;
  growingQueues?: { name: string; depth: number }[];
}

async function serviceWarnings(database: Database): Promise<OverviewWarning[]> {
  const instances = await listServiceInstances(database);
  const alive = new Set(instances.filter(({ isAlive }) => isAlive).map(({ service }) => service));
  // A deployment may do without a service, so only one that died or has work waiting is a worry.
  const messages = new Map([
    ...instances
      .filter(({ service }) => !alive.has(service))
      .map(({ service }) => [service, `${service} is not running.`] as const),
    ...(await unattendedWork(database, alive)).map(({ service, warning }) => [service, warning] as const),
  ]);
  return [...messages].map(([service, message]) => ({
    kind: 'serviceDown',
    message,
    fix: `Run "sluice up --only ${service}".`,
  }));
}

function silenceWarning(runs: RunStatus[], { requestsPerSecond }: EspnSettings): OverviewWarning[] {
  const [latest] = runs
    .filter((run) => !run.stuckBecause && !run.espnOutage && !run.espnPausedUntilUtc)
    .filter(({ tiers }) =>
      tiers.some(({ state, isEnabled }) => isEnabled && (state === 'sourcing' || state === 'sourced')),
    )
    .sort((a, b) => b.lastProgressUtc.localeCompare(a.lastProgressUtc));
  if (!latest || Date.now() - Date.parse(latest.lastProgressUtc) < SILENCE_MS + 3000 / requestsPerSecond)
    return [];
  const message = `${runTitle(latest)} has had nothing from ESPN since ${latest.lastProgressUtc}.`;
  return [{ kind: 'runStalled', message, correlationId: latest.correlationId }];
}

async function seasonWarnings(database: Database): Promise<OverviewWarning[]> {
  const settings = loadSettings(EspnSettings);
  const reader = new RunStatusReader(database, settings);
  const running: RunStatus[] = [];
  for (const kind of ['season', 'recurring'] as const)
    running.push(...(await reader.list({ kind, state: 'running', page: 1, pageSize: MAX_RUNS_READ })).items);
  const found = await runWarnings(database, reader);
  const silent = silenceWarning(running, settings).filter(
    ({ correlationId }) => !found.some((warning) => warning.correlationId === correlationId),
  );
  return [...found, ...silent].map((warning) => ({
    fix: `See "sluice status ${warning.correlationId}".`,
    ...warning,
  }));
}

function outletWarning({ dataset, outlets }: DatasetStates): OverviewWarning[] {
  const troubled = outlets.filter(needsAttention);
  if (troubled.length === 0) return [];
  const states = Object.entries(countStates(troubled)).map(
    ([state, count]) =>
      `${count} ${state === 'collecting' || state === 'quiet' ? 'far below the usual rate' : state.replaceAll('_', ' ')}`,
  );
  const message = `${dataset}: ${troubled.length} of ${outlets.length} outlets need a look (${states.join(', ')}).`;
  return [{ kind: 'outletsFailing', message, dataset, fix: `See "sluice dataset show ${dataset}".` }];
}

export async function findWarnings(
  database: Database,
  { outlets, isBrokerAway, isBrokerBlocking, growingQueues = [] }: Observed,
): Promise<OverviewWarning[]> {
  const warnings: OverviewWarning[] = [];
  if (isBrokerAway)
    warnings.push({ kind: 'brokerAway', message: 'RabbitMQ is not connected. Messages wait in the outbox.' });
  if (isBrokerBlocking)
    warnings.push({
      kind: 'brokerBlocking',
      message: 'RabbitMQ takes no messages, as when it is short of memory or disk. They wait in the outbox.',
      fix: 'See "rabbitmq-diagnostics alarms".',
    });
  warnings.push(...(await serviceWarnings(database)));
  for (const { name, depth } of growingQueues)
    warnings.push({
      kind: 'queueGrowing',
      message: `The queue ${name} has kept growing for two minutes, to ${depth}.`,
    });
  const letters = (await countDeadLetters(database)).reduce((sum, { count }) => sum + count, 0);
  if (letters > 0) {
    const message = `${letters} ${letters === 1 ? 'message has' : 'messages have'} failed for good.`;
    warnings.push({
      kind: 'deadLetters',
      message,
      fix: 'Read the reasons with "sluice dead-letters list", then replay or discard them.',
    });
  }
  return [...warnings, ...(await seasonWarnings(database)), ...outlets.flatMap(outletWarning)];
}
