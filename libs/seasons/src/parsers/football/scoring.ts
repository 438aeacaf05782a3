import type { FootballPlay, ReadPlay } from './football-play.js';

const TRIES_IN_TEXT: [RegExp, type: string, points: number][] = [
  [/(two.point|2.?pt)[^)]{0,300}(fail|no good|intercept)/i, 'Two Point Attempt', 0],
  [/two.point|2.?pt/i, 'Two Point Attempt', 2],
  [/(PAT|extra point( is)?|kick( attempt)?) blocked/i, 'Blocked PAT', 0],
  [/(PAT|extra point( is)?|kick( attempt)?) (missed|failed|no good)/i, 'Extra Point Missed', 0],
  [/kick\)|(extra point( is)?|kick attempt) good/i, 'Extra Point Good', 1],
];

const TOUCHDOWN = 6;

/** 6, 3 or 2, without the try. */
function pointsOf({ isScoringPlay, kind, type, text }: FootballPlay): number {
  if (!isScoringPlay || kind === 'stoppage') return 0;
  if (kind === 'try') return /two.point|2pt/i.test(type ?? '') ? 2 : 1;
  if (/touchdown/i.test(type ?? '')) return TOUCHDOWN;
  if (/field goal good/i.test(type ?? '')) return 3;
  if (/safety/i.test(`${type} ${text}`)) return 2;
  return /\bTD\b|touchdown|kick\)|\d Yd /i.test(text ?? '') ? TOUCHDOWN : 0;
}

/** 1 if the offence scored, and -1 if the defence did. The type says so where it can: running scores are less sure. */
function scorerOf(play: FootballPlay, points: number, leadGained: number): number {
  const type = play.type ?? '';
  if (/^(rushing|passing) touchdown|field goal good|^two.point|extra point/i.test(type)) return 1;
  if (/interception|(punt|kickoff|goal).*touchdown|^defensive/i.test(type)) return -1;
  if (points === 2 && play.kind !== 'punt' && play.kind !== 'kickoff') return -1;
  if (Math.abs(leadGained) >= points && Math.abs(leadGained) <= points + 2) return Math.sign(leadGained);
  return points === 2 || play.endTeamId !== play.offenseTeamId ? -1 : 1;
}

/** Most games before 2021 have the try only in the touchdown's words, or only in the score. */
function inferTry(play: FootballPlay, gained: number): void {
  const [, type = null, points = gained >= 6 && gained <= 8 ? gained - 6 : null] =
    TRIES_IN_TEXT.find(([pattern]) => pattern.test(play.text ?? '')) ?? [];
  Object.assign(play, { tryType: type, tryPoints: points });
}

const tryPointsOf = ({ tryPoints }: FootballPlay) => (tryPoints === 1 || tryPoints === 2 ? tryPoints : 0);

interface Score {
  home: number;
  away: number;
}

const listedScore = ({ homeScore, awayScore }: FootballPlay, otherwise: Score): Score => ({
  home: homeScore ?? otherwise.home,
  away: awayScore ?? otherwise.away,
});

const isAtLeast = (score: Score, floor: Score) => score.home >= floor.home && score.away >= floor.away;

/** For each play, the points of both sides after the next scoring play. */
function nextTotalsOf(reads: ReadPlay[]): number[] {
  const totals: number[] = [];
  let total = Infinity;
  for (const { play } of reads.toReversed()) {
    if (play.isScoringPlay) total = (play.homeScore ?? Infinity) + (play.awayScore ?? 0);
    totals.push(total);
  }
  return totals.reverse();
}

/** Many plays carry a stale score, or the next one too early. A rise is real if the next play agrees with it. */
function isMissedScore(listed: Score, score: Score, nextTotal: number, next?: FootballPlay): boolean {
  const isRepeated = next?.homeScore === listed.home && next.awayScore === listed.away;
  return isRepeated && isAtLeast(listed, score) && listed.home + listed.away < nextTotal - 1;
}

/** Follows the score through a game. Gives each play its points and the lead before it, and fills in missing tries. */
export function scorePlays(reads: ReadPlay[], hasSides: boolean): void {
  const nextTotals = nextTotalsOf(reads);
  let score: Score = { home: 0, away: 0 };
  for (const [index, { play, side }] of reads.entries()) {
    const listed = listedScore(play, score);
    const points = pointsOf(play);
    const lead = score.home - score.away;
    const leadGained = side * (listed.home - listed.away - lead);
    const scorer = points && scorerOf(play, points, leadGained);
    if (points === TOUCHDOWN && play.tryPoints == null) inferTry(play, scorer * leadGained);
    play.isTouchdown = points === TOUCHDOWN;
    play.offensePoints = scorer * (points + (play.isTouchdown ? tryPointsOf(play) : 0));
    // 0 + keeps a tie from being -0.
    if (hasSides && play.offenseTeamId) play.scoreDifference = 0 + side * lead;

    const homePoints = side * play.offensePoints;
    const counted = {
      home: score.home + Math.max(0, homePoints),
      away: score.away + Math.max(0, -homePoints),
    };
    if (play.isScoringPlay) score = listed.home + listed.away > 0 ? listed : counted;
    else if (isMissedScore(listed, score, nextTotals[index]!, reads[index + 1]?.play)) score = listed;
  }
}
