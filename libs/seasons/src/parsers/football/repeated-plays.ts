import { type FootballPlay, halfOf, isOffensivePlay } from './football-play.js';

/** With this share of its plays repeated, a game was loaded twice. Then no repeat is real, whatever its clock says. */
const RELOADED_SHARE = 0.05;
const FEWEST_RELOADED = 5;
const CLOCK_READINGS_OF_A_RUNNING_PERIOD = 3;

// Overtimes have no clock and may share a period, so only the score tells them apart.
const identityOf = (play: FootballPlay) =>
  JSON.stringify([
    ...[play.period, play.typeId, play.text],
    ...[play.offenseTeamId, play.down, play.distance, play.yardsToEndzone],
    halfOf(play) === 3 && [play.awayScore, play.homeScore],
  ]);

/** Offsetting penalties and timeouts leave the ball where it was, so the same can really happen again. */
const canRecur = (play: FootballPlay) =>
  play.kind === 'stoppage' ||
  (play.kind === 'penalty' && play.endDown === play.down && play.endYardsToEndzone === play.yardsToEndzone);

/** Each play that is the same as an earlier one, with how many places back that one is. */
function repeatsIn(
  plays: FootballPlay[],
  identify: (play: FootballPlay) => string,
): Map<FootballPlay, number> {
  const lastSeen = new Map<string, number>();
  const repeats = new Map<FootballPlay, number>();
  plays.forEach((play, index) => {
    const identity = identify(play);
    if (lastSeen.has(identity)) repeats.set(play, index - lastSeen.get(identity)!);
    lastSeen.set(identity, index);
  });
  return repeats;
}

/** Drops the plays that ESPN lists again under new ids: the same words, at the same time, from the same spot. */
export function withoutRepeats(plays: FootballPlay[]): FootballPlay[] {
  const clocks = new Map<unknown, Set<unknown>>();
  for (const { period, clockSeconds } of plays)
    clocks.set(period, (clocks.get(period) ?? new Set()).add(clockSeconds));
  const again = repeatsIn(plays, identityOf);
  if (
    [...again.keys()].filter((play) => !canRecur(play)).length >
    Math.max(RELOADED_SHARE * plays.length, FEWEST_RELOADED)
  )
    return plays.filter((play) => !again.has(play));
  const atSameTime = repeatsIn(plays, (play) => `${play.clockSeconds} ${identityOf(play)}`);
  return plays.filter((play) => {
    // Where the clock stands still, a later drive can look the same.
    const hasClock =
      play.kind !== 'try' && clocks.get(play.period)!.size >= CLOCK_READINGS_OF_A_RUNNING_PERIOD;
    return !atSameTime.has(play) || canRecur(play) || !(hasClock || atSameTime.get(play) === 1);
  });
}

const usesUpDown = (play: FootballPlay) =>
  isOffensivePlay(play) &&
  Boolean(play.driveId && play.yardsToEndzone) &&
  (play.endDown !== play.down || play.endYardLine !== play.yardLine);

/**
 * ESPN also lists a play again in other words. One drive cannot go twice from the same down and spot to the same end,
 * so one of the two gets the kind `repeat`: the later one, or the shorter of two neighbours.
 */
export function markRewordings(plays: FootballPlay[]): void {
  const seen = new Map<string, FootballPlay>();
  for (const play of plays.filter(usesUpDown)) {
    const { driveId, period, offenseTeamId, kind, down, distance, yardsToEndzone, endYardLine } = play;
    const state = [driveId, period, offenseTeamId, kind, down, distance, yardsToEndzone, endYardLine].join();
    const earlier = seen.get(state);
    const isFuller =
      earlier?.ordinal === play.ordinal! - 1 && (play.text ?? '').length > (earlier.text ?? '').length;
    if (earlier) (isFuller ? earlier : play).kind = 'repeat';
    if (!earlier || isFuller) seen.set(state, play);
  }
}
