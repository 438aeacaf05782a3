import type { RunStatus, TierStatus, VerificationReport } from '@sluice/contracts';
import { textTable } from '../text-table.js';

const BAR_WIDTH = 20;
const MAX_FINDINGS_SHOWN = 15;

export const count = (value: number) => value.toLocaleString('en-US');

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function progressBar(percent: number): string {
  const filled = Math.floor((percent * BAR_WIDTH) / 100);
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${String(percent).padStart(3)}%`;
}

const titleOf = ({ kind, sport, seasonYear, uri }: RunStatus) =>
  kind === 'season' ? `${sport} ${seasonYear}` : `${sport} ${uri?.replace(/^.*\/leagues\/[^/]+/, '')}`;

const stateOf = ({ state, hasGaps }: RunStatus | TierStatus) =>
  state === 'completed' && hasGaps ? 'completed with gaps' : state;

export function runLine(run: RunStatus): string {
  const pace =
    run.state === 'running' &&
    run.documentsPerSecond > 0 &&
    `${run.documentsPerSecond.toFixed(1)} documents/s`;
  const left = run.secondsLeft ? `about ${duration(run.secondsLeft)} left` : undefined;
  const facts = [
    run.espnOutage ? 'waiting for ESPN' : stateOf(run),
    run.espnRefusal && 'refused by ESPN',
    `${count(run.documents.processed)} documents`,
    pace,
    left,
  ];
  return `${titleOf(run)}  ${progressBar(run.percent)}  ${facts.filter(Boolean).join(', ')}`;
}

function tierRow(tier: TierStatus) {
  const { fetched, processed, parked, failed } = tier.documents;
  const waits = tier.state === 'scheduled' && `by ${tier.scheduledUtc.slice(11, 16)} UTC`;
  return {
    tier: tier.tier,
    progress: progressBar(tier.percent),
    state: tier.isEnabled ? stateOf(tier) : 'disabled',
    pages: `${tier.pages.done}/${tier.pages.total ?? '?'}`,
    fetched,
    processed,
    parked,
    failed,
    time: waits || duration(tier.durationSeconds ?? 0),
  };
}

function verdictOf({ passed, failedHere, pending = 0 }: VerificationReport): string {
  if (passed) return 'Verified: nothing failed here';
  if (failedHere > 0) return `Verification failed: ${count(failedHere)} failed here`;
  return `Not verified yet: nothing has failed, and ${count(pending)} are on their way`;
}

function verificationText(report: VerificationReport): string {
  const lacks = `; ESPN lacks ${count(report.espnLacks)}, which "sluice verify" and the table game_gaps list`;
  return `${verdictOf(report)}${report.espnLacks > 0 ? lacks : ''}.`;
}

export function findingsText(report: VerificationReport): string {
  const findings = report.findings
    .slice(0, MAX_FINDINGS_SHOWN)
    .map(
      ({ cause, detail, uri }) =>
        `${cause === 'failedHere' ? 'failed here' : 'ESPN lacks '}  ${detail} ${uri ?? ''}`,
    );
  const more = report.failedHere + report.espnLacks - findings.length;
  return [
    textTable(report.checks),
    ...findings,
    ...(more > 0 ? [`… and ${count(more)} more`] : []),
    verificationText(report),
  ].join('\n');
}

export function runText(run: RunStatus): string {
  const lines = [
    runLine(run),
    textTable(run.tiers.map(tierRow)).replace(/^/gm, '  '),
    run.espnPausedUntilUtc && `ESPN is paused after a block, until ${run.espnPausedUntilUtc}.`,
    run.espnOutage &&
      `ESPN has not answered since ${run.espnOutage.sinceUtc} (${run.espnOutage.reason}). The run waits, and goes on by itself.`,
    run.espnRefusal,
    run.stuckBecause && `Stuck: ${run.stuckBecause}`,
    ...(run.stuckBecause
      ? run.waitingFor.map(({ uri, waiters }) => `  ${count(waiters)} waiting for ${uri}`)
      : []),
    run.kind === 'document' &&
      run.documents.unavailable > 0 &&
      `ESPN answered 404 for ${run.documents.unavailable} of its documents.`,
    run.verification && verificationText(run.verification),
  ];
  return lines.filter(Boolean).join('\n');
}

export const runsText = (runs: RunStatus[]) =>
  runs.length === 1 ? runText(runs[0]!) : runs.map(runLine).join('\n');
