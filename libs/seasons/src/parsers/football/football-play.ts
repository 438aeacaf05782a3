import type { FootballKind, Play, Row } from '@sluice/seasons/tables';
import type { PlayText } from './play-text.js';

/** A play as either API gives it. */
export type FootballPlay = Row<Play>;

/** 1 is the home team, and -1 the visitor. */
export type Side = 1 | -1;

/** A play, with what its words say and who has the ball. */
export interface ReadPlay {
  play: FootballPlay;
  text: PlayText;
  side: Side;
  /** Overtime is the third. */
  half: number;
}

/** ESPN's types, by a part of their names. A fumble or a safety may end any kind of play. */
const KIND_OF_TYPE: [RegExp, FootballKind][] = [
  [/timeout|warning|^end |coin toss/i, 'stoppage'],
  [/two.point|2pt|extra point|\bPAT\b/i, 'try'],
  [/^penalty/i, 'penalty'],
  [/kickoff/i, 'kickoff'],
  [/punt/i, 'punt'],
  [/field goal/i, 'field_goal'],
  [/sack/i, 'sack'],
  [/pass|interception/i, 'pass'],
  [/rush/i, 'rush'],
];

const ATTEMPTS: unknown[] = ['rush', 'pass', 'sack'] satisfies FootballKind[];

export const isOffensivePlay = ({ kind }: FootballPlay) => ATTEMPTS.includes(kind);

export const isDown = (down?: number | null): down is number => down != null && down >= 1 && down <= 4;

/** ESPN's own wording never says "no play". It gives the foul, and then no yards or a first down from nothing. */
function isWipedOut(play: FootballPlay, text: PlayText): boolean {
  if (play.isScoringPlay) return false;
  if (text.isNoPlay || !text.hasPenalty) return text.isNoPlay;
  if (!text.kind && !text.isFumble) return /^(rush|pass)/i.test(play.type ?? '') && text.yards === undefined;
  if (!ATTEMPTS.includes(text.kind) || text.yards !== undefined || play.endTeamId !== play.offenseTeamId)
    return false;
  const isLiveBallFoul = /Penalty, [^(]{0,30}(interference|holding|roughing|offside)/i.test(play.text ?? '');
  const isReplayed = play.endDown === play.down && play.endDistance! > play.distance!;
  if (isReplayed) return !text.isIncomplete;
  return isLiveBallFoul && play.endDown === 1;
}

export function kindOf(play: FootballPlay, text: PlayText): FootballKind {
  const typed = KIND_OF_TYPE.find(([pattern]) =>
    pattern.test(play.type ?? play.text?.slice(0, 50) ?? ''),
  )?.[1];
  if (typed === 'stoppage' || typed === 'try') return typed;
  if (text.isFoulAfterGain && ATTEMPTS.includes(text.kind)) return text.kind!;
  if (isWipedOut(play, text)) return 'penalty';
  if (ATTEMPTS.includes(typed) && ATTEMPTS.includes(text.kind)) return text.kind!;
  const named = typed ?? text.kind;
  if (named) return named;
  // Such a fumble or safety is a botched snap, or a bare line of the scoring summary.
  if (/fumble|safety/i.test(play.type ?? '') && !text.hasPenalty && isDown(play.down)) return 'rush';
  return text.hasPenalty ? 'penalty' : 'other';
}

/** Kick-offs, even those that a penalty wiped out, and stoppages carry a stale down. Tries have none. */
export const isFromScrimmage = ({ play, text }: ReadPlay) =>
  !['kickoff', 'try', 'stoppage'].includes(play.kind!) &&
  !(play.kind === 'penalty' && text.kind === 'kickoff');

export const halfOf = ({ cleanPeriod }: FootballPlay) => Math.min(3, Math.ceil((cleanPeriod ?? 1) / 2));

export function mostCommon<T>(values: (T | null | undefined)[]): T | null {
  const counts = new Map<T, number>();
  for (const value of values) if (value != null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

/** The core API's plays do not say who is at home, but yard lines count from the home team's goal. */
export function inferHomeTeam(plays: FootballPlay[]): string | null {
  const atHome = plays.filter(
    (play) => isOffensivePlay(play) && play.yardLine !== 50 && play.yardLine! + play.yardsToEndzone! === 100,
  );
  return mostCommon(atHome.map(({ offenseTeamId }) => offenseTeamId));
}
