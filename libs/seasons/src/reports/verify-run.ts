import type {
  Detail,
  DocumentType,
  VerificationCheckName,
  VerificationFinding,
  VerificationReport,
} from '@sluice/contracts';
import type { Sql, Transaction } from '@sluice/platform/database';
import { readDocuments } from '@sluice/seasons/documents';
import {
  addressIn,
  addressOf,
  LEAGUES,
  listsOtherPeople,
  seasonEnd,
  summaryAddress,
  viewOf,
} from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';
import {
  isOpen,
  type LedgerEntry,
  type SourcingRun,
  type TierProgress,
  tiersOfRun,
} from '@sluice/seasons/runs';
import type { GameGap, GapCode } from '@sluice/seasons/tables';
import { type Evidence, gatherEvidence, type Side } from './evidence-store.js';
import { recordGameGaps } from './game-gap-store.js';
import { CHECK_OF_GAP, findGameGaps } from './game-gaps.js';

const MAX_FINDINGS = 500;

type Cause = VerificationFinding['cause'];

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

const gameOf = (uri: string | null) => /(?:\/events\/|event=)(\d+)/.exec(uri ?? '')?.[1];

/** Whether a stored summary has what the tables lack, so that it was lost here. */
async function wouldMend(sql: Sql, { hash, uri }: LedgerEntry, code: GapCode): Promise<boolean> {
  const stored = (await readDocuments(sql, [hash])).get(hash);
  if (!stored) return false;
  const { rows = {}, scores = [] } = projectDocument(addressOf(uri)!, stored.body);
  if (code === 'no_player_statistics') return Boolean(rows.player_game_statistics?.length);
  const sumOf = (team: unknown) =>
    rows.line_scores!.reduce((sum, line) => sum + (line.teamId === team ? line.score! : 0), 0);
  return scores.every(({ teamId, reportedScore }) => sumOf(teamId) === reportedScore);
}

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
    const { entries, rowsByDocument, gamesWithCoreRows, listingFailures, unfinishedTiers } = this.evidence;
    for (const entry of entries) {
      const check = CHECK_OF_TYPE[entry.documentType] ?? 'counts';
      // The core API's rows take the place of a summary's.
      const isReplaced =
        entry.documentType === 'EventSummary' && gamesWithCoreRows.has(gameOf(entry.uri) ?? '');
      const [expected, found] = [isReplaced ? 0 : (entry.rowCount ?? 0), rowsByDocument.get(entry.hash) ?? 0];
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

  checkPostseason(detail: Detail): void {
    const games = this.evidence.postseasonGames;
    this.checked.postseason = games.length;
    if (
      games.some(({ isPlaceholder, summaryTime }) => !isPlaceholder && (detail === 'summary' || !summaryTime))
    )
      return;
    if (this.hasTrouble('schedules') || this.evidence.unfinishedTiers.length > 0) {
      this.add(
        'postseason',
        'failedHere',
        'No postseason game is whole, and some games are yet to be read.',
        null,
      );
    } else if (games.length === 0) this.lacks('postseason', 'ESPN lists no postseason game.', null);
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

  /** A run of summaries has nothing without scoreboards, and some lists of people are of no use for a past season. */
  checkSources(run: SourcingRun, tiers: TierProgress[]): void {
    const scoreboards = this.evidence.entries.filter(({ documentType }) => documentType === 'Scoreboard');
    if (
      run.detail === 'summary' &&
      scoreboards.length > 0 &&
      scoreboards.every(({ state }) => state === 'unavailable')
    )
      this.add(
        'schedules',
        'failedHere',
        'This origin has no scoreboards, so no game was read. The detail "full" does without them.',
        null,
      );
    if (
      tiers.some(({ tier }) => tier === 'coachSeason') &&
      listsOtherPeople(run.sport, 'CoachSeason', run.seasonYear!, run.startedAt)
    )
      this.lacks(
        'counts',
        `ESPN lists only today's coaches, so none are stored for ${run.seasonYear}.`,
        null,
      );
  }

  /** Reports the games' own gaps, unless a finding has already, and returns those of games in which nothing failed here. */
  async checkGames(sql: Sql, run: SourcingRun): Promise<Map<string, GameGap[]>> {
    const gapsByGame = await findGameGaps(sql, run);
    // Counts of rows cannot show a changed score, or a summary's loss where the core API has rows too.
    for (const { code, contestId, detail } of [...gapsByGame.values()].flat()) {
      const hasCoreRows = this.evidence.gamesWithCoreRows.has(contestId);
      if (code !== (hasCoreRows ? 'no_player_statistics' : 'line_scores_disagree')) continue;
      const summary = this.evidence.find('EventSummary', `=${contestId}`);
      if (summary?.rowCount && (await wouldMend(sql, summary, code)))
        this.failed(CHECK_OF_GAP[code], detail, summary);
    }
    const reported = new Set(this.findings.map(({ check, contestId }) => `${check} ${contestId}`));
    for (const { cause, contestId } of this.findings)
      if (cause === 'failedHere') gapsByGame.delete(contestId ?? '');
    for (const check of ['lineScores', 'statistics', 'plays'] as const)
      this.checked[check] += gapsByGame.size;
    for (const { code, contestId, detail } of [...gapsByGame.values()].flat()) {
      const uri =
        run.detail === 'summary'
          ? summaryAddress(run.sport, contestId).uri
          : addressIn(run.sport, `/events/${contestId}`).uri;
      if (!reported.has(`${CHECK_OF_GAP[code]} ${contestId}`)) this.lacks(CHECK_OF_GAP[code], detail, uri);
    }
    return gapsByGame;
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
    this.findings.push({ check, cause, detail, uri, contestId: gameOf(uri) });
  }
}

function sumDetail({ teamId, contestId, lineScoreSum, score }: Side): string {
  return `The line scores of team ${teamId} in game ${contestId} add up to ${lineScoreSum}, and its score is ${score}.`;
}

/** Compares a run's tables with what ESPN listed, and tells what ESPN lacks from what failed here. It records the games' gaps. */
export async function verifyRun(sql: Transaction, run: SourcingRun, now = new Date()) {
  const evidence = await gatherEvidence(sql, run);
  const verification = new Verification(evidence);
  verification.checkDocuments();
  verification.checkSchedules();
  verification.checkFinishedGames();
  await verification.checkSums(sql);
  verification.checkSources(run, await tiersOfRun(sql, run.id));
  await recordGameGaps(sql, run, await verification.checkGames(sql, run));
  if (run.kind === 'season' && now > seasonEnd(LEAGUES[run.sport], run.seasonYear!))
    verification.checkPostseason(run.detail);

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
