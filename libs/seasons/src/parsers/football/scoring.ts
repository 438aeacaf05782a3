import type { FootballPlay } from './football-play.js';

/** A play with the score before it, and what it scored. Both are the home team's less the visitor's. */
export interface ScoredPlay {
  play: FootballPlay;
  /** 1 when the home team has the ball, and -1 when the visitor has. */
  side: 1 | -1;
  homeLead: number;
  /** 6, 3 or 2, without the try. */
  homePoints: number;
}

const TRIES_IN_TEXT: [RegExp, type: string, points: number][] = [
  [/(two.point|2.?pt)[^)]{0,300}(fail|no good|intercept)/i, 'Two Point Attempt', 0],
  [/two.point|2.?pt/i, 'Two Point Attempt', 2],
  [/(PAT|extra point( is)?|kick( attempt)?) blocked/i, 'Blocked PAT', 0],
  [/(PAT|extra point( is)?|kick( attempt)?) (missed|failed|no good)/i, 'Extra Point Missed', 0],
  [/kick\)|(extra point( is)?|kick attempt) good/i, 'Extra Point Good', 1],
];

function pointsOf({ isScoringPlay, kind, type, text }: FootballPlay): number {
  if (!isScoringPlay || kind === 'try' || kind === 'stoppage') return 0;
  if (/touchdown/i.test(type ?? '')) return 6;
  if (/field goal good/i.test(type ?? '')) return 3;
  if (/safety/i.test(`${type} ${text}`)) return 2;
  return /\bTD\b|touchdown|kick\)|\d Yd /i.test(text ?? '') ? 6 : 0;
}

/** The type says who scored, where it can: ESPN's running scores are less sure. */
function scoringSide(play: FootballPlay, side: number, points: number, leadGained: number): number {
  if (/^(rushing|passing) touchdown|field goal good/i.test(play.type ?? '')) return side;
  if (/interception|(punt|kickoff|goal).*touchdown/i.test(play.type ?? '')) return -side;
  if (Math.abs(leadGained) >= points) return Math.sign(leadGained);
  return points === 2 || play.endTeamId !== play.offenseTeamId ? -side : side;
}

/** Most games before 2021 have the try only in the touchdown's words, or only in the score. */
function inferTry(play: FootballPlay, gained: number): void {
  const [, type = null, points = gained >= 6 && gained <= 8 ? gained - 6 : null] =
    TRIES_IN_TEXT.find(([pattern]) => pattern.test(play.text ?? '')) ?? [];
  Object.assign(play, { tryType: type, tryPoints: points });
}

/** Follows the score through a game, and fills in the tries that ESPN leaves out. */
export function scorePlays(plays: FootballPlay[], homeTeamId: string | null): ScoredPlay[] {
  let [home, away] = [0, 0];
  return plays.map((play, index) => {
    const [side, homeLead] = [play.offenseTeamId === homeTeamId ? 1 : -1, home - away] as const;
    const [listedHome, listedAway, next] = [play.homeScore ?? home, play.awayScore ?? away, plays[index + 1]];
    // Many plays carry a stale score. One counts if the play scored, or if it rose and the next play agrees.
    const isConfirmed =
      listedHome >= home &&
      listedAway >= away &&
      next?.homeScore === listedHome &&
      next.awayScore === listedAway;
    if (play.isScoringPlay || isConfirmed) [home, away] = [listedHome, listedAway];
    const [points, leadGained] = [pointsOf(play), home - away - homeLead];
    const scorer = points && scoringSide(play, side, points, leadGained);
    if (points === 6 && play.tryPoints == null) inferTry(play, scorer * leadGained);
    return { play, side, homeLead, homePoints: scorer * points };
  });
}
