import type { ReadPlay } from './football-play.js';
import type { NamedLine } from './play-text.js';
import { endsOf } from './spots.js';

/** A longer loss that only the spots speak for is a wrong spot. */
const MAX_LOSS = 30;
const HOLDING_YARDS = 10;
/** The fumbler's yards to goal where the other side starts after a touchback. */
const TOUCHBACK = 20;

/** A named yard line is one of two places, as yards to goal. */
const placesOf = ({ yard }: NamedLine) => [yard, 100 - yard];

const nearest = (numbers: number[], to: number) =>
  numbers.reduce((best, each) => (Math.abs(each - to) < Math.abs(best - to) ? each : best));

/** The gains that the spots allow. */
interface Gains {
  /** By the yard line in the text. */
  named: number[];
  /** By where ESPN says that the play ended, after any penalty or return. */
  measured: number[];
}

/** The runner's own yards. ESPN drops the sign of some losses, and gives 0 or nothing for others. */
function carriedYards(
  { play, text }: ReadPlay,
  start: number,
  { named, measured }: Gains,
): number | undefined {
  const isPlain = !text.hasPenalty && !text.isFumble;
  const confirmed = named.filter((gain) => measured.includes(gain));
  const gains = [confirmed, named, isPlain ? measured : []].find(({ length }) => length > 0) ?? [];
  const stated = text.yards;
  if ((play.kind === 'sack' || play.offensePoints === -2) && stated) return -Math.abs(stated);
  if (stated || (stated === 0 && play.kind !== 'sack'))
    return !gains.includes(stated) && gains.includes(-stated) ? -stated : stated;
  if (play.offensePoints === -2) return start - 100;
  if (play.offensePoints! > 0 && !text.isFumble) return start;
  if (play.yards && isPlain && !gains.includes(-play.yards)) return play.yards;
  const likely = gains.filter((gain) => gain >= -MAX_LOSS && (gain <= 0 || play.kind !== 'sack'));
  return likely.length > 0 ? nearest(likely, 0) : stated;
}

/** The gain to a later yard line of the same text, given where the runner was stopped. */
function gainTo(line: NamedLine, { text: { stoppedAt } }: ReadPlay, start: number, carried: number): number {
  const stopped = start - carried;
  if (!stoppedAt?.half || stoppedAt.yard === 50) return start - nearest(placesOf(line), stopped);
  const isInOwnHalf = stopped > 50 === (line.half === stoppedAt.half);
  return start - (isInOwnHalf ? 100 - line.yard : line.yard);
}

/** The NFL charges a runner with the ground that his fumble loses. A college credits him with what it gains too. */
function afterFumble(read: ReadPlay, start: number, carried: number, { named, measured }: Gains): number {
  const { play, text } = read;
  if (text.looseBallAt) {
    const loose = gainTo(text.looseBallAt, read, start, carried);
    return Math.min(play.isFumbleLost ? carried : Math.max(0, carried), loose);
  }
  const [rolled] = measured.filter((gain) => named.length === 0 || named.includes(gain));
  if (rolled === undefined || Math.abs(rolled - carried) > MAX_LOSS || text.hasPenalty) return carried;
  if (!play.isFumbleLost) return start - rolled === TOUCHBACK && named.length === 0 ? carried : rolled;
  // A lost ball's end is after any return.
  return text.isReturned ? carried : Math.max(carried, rolled);
}

/** A run counts only as far as the spot where a team-mate fouled. */
function beforeFoul(read: ReadPlay, start: number, carried: number, { measured: [net] }: Gains): number {
  const { foulAt, isBlockingFoul } = read.text;
  const toFoul = foulAt
    ? gainTo(foulAt, read, start, carried)
    : isBlockingFoul && net !== undefined
      ? net + HOLDING_YARDS
      : 0;
  return toFoul > 0 ? Math.min(carried, toFoul) : carried;
}

/** The offence's yards on a rush, pass or sack, as a box score counts them. Null if nothing says. */
export function yardsGainedOn(read: ReadPlay): number | null {
  const { play, text } = read;
  if ((play.kind === 'pass' && !play.isCompletion) || text.isAborted) return 0;
  if (text.creditedYards !== undefined) return text.creditedYards;
  const start = play.yardsToGoal;
  if (!start) return text.yards ?? (text.hasPenalty || text.isFumble ? null : (play.yards ?? null));
  if (text.fumbleReturnYards !== undefined) {
    const toRecovery = start - (100 - text.fumbleReturnYards);
    return play.offensePoints! > 0 || toRecovery < -MAX_LOSS ? null : Math.min(0, toRecovery);
  }
  const gains = {
    named: text.stoppedAt ? placesOf(text.stoppedAt).map((place) => start - place) : [],
    measured: endsOf(read).map((end) => start - end),
  };
  const carried = carriedYards(read, start, gains);
  if (carried === undefined) return null;
  if (text.lateralYards) return carried + text.lateralYards;
  return (text.isFumble ? afterFumble : beforeFoul)(read, start, carried, gains);
}
