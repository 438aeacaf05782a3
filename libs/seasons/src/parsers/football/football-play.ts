import type { FootballKind, Play, Row } from '@sluice/seasons/tables';

/** A play as either API gives it. */
export type FootballPlay = Row<Play>;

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

const KIND_OF_TEXT: [RegExp, FootballKind][] = [
  [/\b(kickoff|on-?side kick|kicks \d+ y)/i, 'kickoff'],
  [/\bpunts?\b/i, 'punt'],
  [/\b(field goal|FG)\b/i, 'field_goal'],
  [/\bsacked\b/i, 'sack'],
  [/\bpass\b(?! interference)/i, 'pass'],
  [/\b(run|rush|scrambles|kneels|up the middle|(left|right) (end|guard|tackle))\b/i, 'rush'],
  [/\bpenalty\b/i, 'penalty'],
];

export function kindOf({ type, text }: FootballPlay): FootballKind {
  const find = (kinds: typeof KIND_OF_TYPE, words?: string | null) =>
    kinds.find(([pattern]) => pattern.test(words ?? ''))?.[1];
  // A fumble of which nothing else is said is a botched snap, or a bare line of the scoring summary.
  return (
    find(KIND_OF_TYPE, type) ?? find(KIND_OF_TEXT, text) ?? (/fumble/i.test(type ?? '') ? 'rush' : 'other')
  );
}

export const isOffensivePlay = ({ kind }: FootballPlay) =>
  kind === 'rush' || kind === 'pass' || kind === 'sack';

export const isDown = (down?: number | null): down is number => down != null && down >= 1 && down <= 4;

/** A play from scrimmage. Kick-offs and stoppages carry a stale down, and tries have none. */
export const isSnap = (play: FootballPlay) =>
  isDown(play.down) && !['kickoff', 'try', 'stoppage'].includes(play.kind!);

/** Overtime is the third. */
export const halfOf = ({ period }: FootballPlay) => Math.min(3, Math.ceil((period ?? 1) / 2));

export function mostCommon<T>(values: (T | null | undefined)[]): T | null {
  const counts = new Map<T, number>();
  for (const value of values) if (value != null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

/** The core API's plays do not say who is at home, but yard lines count from the home team's goal. */
export function inferHomeTeam(plays: FootballPlay[]): string | null {
  const atHome = plays.filter(
    (play) => isSnap(play) && play.yardLine !== 50 && play.yardLine! + play.yardsToEndzone! === 100,
  );
  return mostCommon(atHome.map(({ offenseTeamId }) => offenseTeamId));
}
