import type { DocumentType, VerificationCheckName } from '@sluice/contracts';
import { isOpen, type LedgerEntry, type SourcingRun } from '@sluice/seasons/runs';
import { isReplacedMonth } from '../coverage.js';
import type { Evidence } from './evidence-store.js';
import { type Findings, gameIdIn } from './findings.js';

/** The check that each type of document counts toward. The rest go under `counts`. */
const CHECK_OF_TYPE: Partial<Record<DocumentType, VerificationCheckName>> = {
  Scoreboard: 'schedules',
  EventSummary: 'schedules',
  TeamSchedule: 'schedules',
  Event: 'schedules',
  EventStatus: 'schedules',
  EventScore: 'lineScores',
  EventLineScores: 'lineScores',
  EventTeamStatistics: 'statistics',
  PlayerGameStatistics: 'statistics',
  EventRoster: 'rosters',
  EventDrives: 'plays',
  EventPlays: 'plays',
};

function checkRows(
  entry: LedgerEntry,
  check: VerificationCheckName,
  evidence: Evidence,
  findings: Findings,
): void {
  // The core API's rows take the place of a summary's.
  if (entry.documentType === 'EventSummary' && evidence.gamesWithCoreRows.has(gameIdIn(entry.uri) ?? ''))
    return;
  const expected = entry.rowCount ?? 0;
  const found = evidence.rowsByDocument.get(entry.hash) ?? 0;
  if (found < expected)
    findings.failed(check, `This ${entry.documentType} has ${expected} rows, and the tables hold ${found}.`, [
      entry,
    ]);
}

function checkEntry(entry: LedgerEntry, evidence: Evidence, findings: Findings): void {
  const what = entry.documentType;
  const check = CHECK_OF_TYPE[what] ?? 'counts';
  findings.count(check);
  findings.count('nothingParked');
  if (isOpen(entry) && evidence.isUnderWay) return void (findings.pending += 1);
  switch (entry.state) {
    case 'processed':
      return checkRows(entry, check, evidence, findings);
    case 'unavailable':
      if (!isReplacedMonth(entry)) findings.lacks(check, `ESPN answers 404 for this ${what}.`, entry.uri);
      return;
    case 'failed':
      // The season's own checks report doubtful lists together.
      if (entry.cause === 'doubtful') findings.hashesToRepair.add(entry.hash);
      else findings.failed(check, `This ${what} failed: ${entry.reason}`, [entry]);
      return;
    case 'parked':
      return findings.failed('nothingParked', `This ${what} waits for ${entry.waitingFor?.join(', ')}.`, [
        entry,
      ]);
    case 'requested':
      return findings.failed(check, `This ${what} has not arrived.`, [entry]);
  }
}

/** Each document that ESPN listed or linked has an answer, and its rows are in their table. */
export function checkDocuments(run: SourcingRun, evidence: Evidence, findings: Findings): void {
  for (const entry of evidence.entries) checkEntry(entry, evidence, findings);
  for (const { uri, reason } of evidence.listingFailures)
    findings.failed('counts', `A listing failed: ${reason}`, [], uri);
  for (const { uri, counted, given } of evidence.shortListings)
    findings.lacks('counts', `ESPN counts ${counted} items in this listing, and gives ${given}.`, uri);
  for (const tier of evidence.unfinishedTiers) {
    if (run.state === 'cancelled') findings.failed('counts', `The tier ${tier} is not complete.`);
    else findings.pending += 1;
  }
}
