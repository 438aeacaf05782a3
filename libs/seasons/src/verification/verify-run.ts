import type {
  DocumentType,
  VerificationCheckName,
  VerificationFinding,
  VerificationReport,
} from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { addressOf, LEAGUES, seasonEnd, viewOf } from '@sluice/seasons/espn';
import { readDocuments } from '../documents/document-store.js';
import { isOpen } from '../runs/ledger-lifecycle.js';
import type { LedgerEntry } from '../runs/ledger.entity.js';
import type { SourcingRun } from '../runs/sourcing-run.entity.js';
import { type Evidence, gatherEvidence, type Side } from './evidence-store.js';

const MAX_FINDINGS = 500;
const POSTSEASON = '3';

type Cause = VerificationFinding['cause'];

/** The check that each type of document counts toward. The rest go under `counts`. */
const CHECK_OF_TYPE: Partial<Record<DocumentType, VerificationCheckName>> = {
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

class Verification {
  readonly findings: VerificationFinding[] = [];
  readonly hashesToRepair = new Set<string>();
  readonly checked: Record<VerificationCheckName, number> = {
    counts: 0,
    schedules: 0,
    postseason: 0,
    lineScores: 0,
    statistics: 0,
    rosters: 0,
    plays: 0,
    nothingParked: 0,
  };

  constructor(private readonly evidence: Evidence) {}

  /** Each document that ESPN listed or linked has an answer, and its rows are in their table. */
  checkDocuments(): void {
    const { entries, rowsByDocument, listingFailures, unfinishedTiers } = this.evidence;
    for (const entry of entries) {
      const check = CHECK_OF_TYPE[entry.documentType] ?? 'counts';
      const [expected, found] = [entry.rowCount ?? 0, rowsByDocument.get(entry.hash) ?? 0];
      const what = entry.documentType;
      this.checked[check] += 1;
      this.checked.nothingParked += 1;
      if (entry.state === 'unavailable') this.lacks(check, `ESPN answers 404 for this ${what}.`, entry.uri);
      else if (entry.state === 'failed') this.failed(check, `This ${what} failed: ${entry.reason}`, entry);
      else if (entry.state === 'parked') {
        this.failed('nothingParked', `This ${what} waits for ${entry.waitingFor?.join(', ')}.`, entry);
      } else if (entry.state === 'requested') this.failed(check, `This ${what} has not arrived yet.`, entry);
      else if (entry.state === 'processed' && found < expected) {
        this.failed(check, `This ${what} has ${expected} rows, and the tables hold ${found}.`, entry);
      }
    }
    for (const { uri, reason } of listingFailures)
      this.add('counts', 'failedHere', `A listing failed: ${reason}`, uri);
    for (const { uri, counted, given } of this.evidence.shortListings)
      this.lacks('counts', `ESPN counts ${counted} items in this listing, and gives ${given}.`, uri);
    for (const tier of unfinishedTiers)
      this.add('counts', 'failedHere', `The tier ${tier} is not complete.`, null);
  }

  checkSchedules(): void {
    for (const team of this.evidence.teamsWithoutGames) {
      const schedule = this.evidence.find('TeamSchedule', `/teams/${team.id}/events`);
      if (schedule?.state !== 'processed' || this.hasTrouble('schedules')) continue;
      this.lacks('schedules', `ESPN lists no games for ${team.name ?? team.id}.`, schedule.uri);
    }
  }

  checkPostseason(): void {
    const games = new Set(
      this.evidence.sides.filter((side) => side.seasonTypeId === POSTSEASON).map((side) => side.contestId),
    );
    this.checked.postseason = games.size;
    if (games.size > 0) return;
    if (this.hasTrouble('schedules') || this.evidence.unfinishedTiers.length > 0) {
      this.add(
        'postseason',
        'failedHere',
        'There is no postseason game, and some games are yet to be read.',
        null,
      );
    } else this.lacks('postseason', "No team's schedule has a postseason game.", null);
  }

  /** A finished game that has no link to a document, or an empty one, is a gap that the ledger cannot show. */
  checkFinishedGames(): void {
    for (const side of this.evidence.sides.filter(({ isCompleted }) => isCompleted)) {
      const who = `team ${side.teamId} in game ${side.contestId}`;
      const has = (check: VerificationCheckName, type: DocumentType, what: string) => {
        const entry = this.evidence.ofSide(type, side);
        if (!entry) this.lacks(check, `ESPN links to no ${what} for ${who}.`, side.uri);
        else if (entry.rowCount === 0)
          this.lacks(check, `ESPN's ${what} document for ${who} is empty.`, entry.uri);
      };
      has('lineScores', 'EventLineScores', 'line scores');
      has('statistics', 'EventTeamStatistics', 'statistics');
      has('rosters', 'EventRoster', 'roster');
      const plays = (['EventDrives', 'EventPlays'] as const).flatMap(
        (type) => this.evidence.ofGame(type, side) ?? [],
      );
      if (side.isHome && plays.every((entry) => entry.rowCount === 0)) {
        this.lacks('plays', `ESPN has no plays for game ${side.contestId}.`, side.uri);
      }
    }
  }

  /** When the tables do not add up, the stored documents tell whose fault it is. */
  async checkSums(sql: Sql): Promise<void> {
    for (const side of this.evidence.sides.filter(
      (each) => each.isCompleted && each.lineScoreSum !== each.score,
    )) {
      const [lines, score] = [
        this.evidence.ofSide('EventLineScores', side),
        this.evidence.ofSide('EventScore', side),
      ];
      if (!lines?.rowCount || score?.state !== 'processed' || this.hashesToRepair.has(lines.hash)) continue;
      const stored = await readDocuments(sql, [lines.hash, score.hash]);
      const read = ({ hash }: LedgerEntry) => viewOf(stored.get(hash)?.body ?? '{}');
      const sum = read(lines)
        .list('items')
        .reduce((total, item) => total + (item.integer('value') ?? 0), 0);
      const detail = sumDetail(side);
      if (sum !== read(score).integer('value'))
        this.lacks('lineScores', `${detail} ESPN's own documents differ.`, lines.uri);
      else this.failed('lineScores', detail, lines, score);
    }
  }

  private hasTrouble(check: VerificationCheckName): boolean {
    return this.findings.some((finding) => finding.check === check && finding.cause === 'failedHere');
  }

  private lacks(check: VerificationCheckName, detail: string, uri: string | null): void {
    this.add(check, 'espnLacks', detail, uri);
  }

  private failed(check: VerificationCheckName, detail: string, ...entries: LedgerEntry[]): void {
    this.add(check, 'failedHere', detail, entries[0]!.uri);
    for (const entry of entries) {
      if (!isOpen(entry) || !this.evidence.isUnderWay) this.hashesToRepair.add(entry.hash);
      // A game's status and scores are columns of its rows, so they are written again with it.
      const game = entry.documentType === 'Event' && addressOf(entry.uri)?.ids.event;
      for (const part of game ? this.evidence.columnsOfGame(game) : []) this.hashesToRepair.add(part.hash);
    }
  }

  private add(check: VerificationCheckName, cause: Cause, detail: string, uri: string | null): void {
    this.findings.push({ check, cause, detail, uri });
  }
}

function sumDetail({ teamId, contestId, lineScoreSum, score }: Side): string {
  return `The line scores of team ${teamId} in game ${contestId} add up to ${lineScoreSum}, and its score is ${score}.`;
}

/** Compares a run's tables with what ESPN listed, and tells what ESPN lacks from what failed here. */
export async function verifyRun(sql: Sql, run: SourcingRun, now = new Date()) {
  const evidence = await gatherEvidence(sql, run);
  const verification = new Verification(evidence);
  verification.checkDocuments();
  verification.checkSchedules();
  verification.checkFinishedGames();
  await verification.checkSums(sql);
  if (run.kind === 'season' && now > seasonEnd(LEAGUES[run.sport], run.seasonYear!))
    verification.checkPostseason();

  const { findings, checked, hashesToRepair } = verification;
  const tally = (own: VerificationFinding[]) => ({
    espnLacks: own.filter(({ cause }) => cause === 'espnLacks').length,
    failedHere: own.filter(({ cause }) => cause === 'failedHere').length,
  });
  const report: VerificationReport = {
    verifiedUtc: now.toISOString(),
    passed: tally(findings).failedHere === 0,
    ...tally(findings),
    checks: (Object.keys(checked) as VerificationCheckName[]).map((name) => ({
      name,
      checked: checked[name],
      ...tally(findings.filter(({ check }) => check === name)),
    })),
    findings: findings.toSorted((a, b) => b.cause.localeCompare(a.cause)).slice(0, MAX_FINDINGS),
  };
  return { report, hashesToRepair: [...hashesToRepair] };
}
