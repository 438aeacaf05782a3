import type { JsonView } from '@sluice/seasons/espn';
import type { PlayByPlay } from '../game-definition.js';
import { idIn, numbered, playRows } from '../play-by-play.js';
import { driveRows } from './drives.js';
import { bundledModel } from './expected-points.js';
import { type FootballPlay, halfOf, inferHomeTeam, kindOf, type ReadPlay } from './football-play.js';
import { describePlays, markStaleClocks } from './outcomes.js';
import { inGameOrder } from './play-order.js';
import { readPlayText } from './play-text.js';
import { valuePlays } from './play-values.js';
import { namePlayers } from './players.js';
import { markRewordings, withoutRepeats } from './repeated-plays.js';
import { scorePlays } from './scoring.js';
import { placePlays } from './spots.js';

const TRY_UNKNOWN = '0';

/** What the steps of `readGame` leave on a play that they have nothing to say of. */
const UNREAD: FootballPlay = {
  kind: null,
  previousPlayId: null,
  cleanPeriod: null,
  cleanDown: null,
  cleanDistance: null,
  yardsToGoal: null,
  yardsGained: null,
  passerId: null,
  rusherId: null,
  receiverId: null,
  isCompletion: false,
  isInterception: false,
  isFumbleLost: false,
  isTouchdown: false,
  isFirstDown: false,
  isDropback: false,
  isKneel: false,
  isClockStale: false,
  offensePoints: 0,
  scoreDifference: null,
  isSuccess: null,
  expectedPoints: null,
  epa: null,
};

function footballColumns(play: JsonView): FootballPlay {
  const attempt = play.at('pointAfterAttempt');
  const hasTry = attempt.text('id') !== TRY_UNKNOWN;
  return {
    offenseTeamId: idIn(play, 'start', 'team'),
    endDown: play.integer('end', 'down'),
    endDistance: play.integer('end', 'distance'),
    endYardLine: play.integer('end', 'yardLine'),
    endYardsToEndzone: play.integer('end', 'yardsToEndzone'),
    endTeamId: idIn(play, 'end', 'team'),
    tryType: hasTry ? attempt.text('text') : null,
    tryPoints: hasTry ? attempt.integer('value') : null,
    ...UNREAD,
  };
}

function linkToPrevious(plays: FootballPlay[]): void {
  let previousId: string | null = null;
  for (const play of plays) {
    play.previousPlayId = previousId;
    if (play.kind !== 'stoppage') previousId = play.id!;
  }
}

/** A game's plays in order, each once, with the best reading of each beside what ESPN sent. */
export function readGame({ own, plays: listed, homeTeamId, boxScore }: PlayByPlay) {
  const all = inGameOrder(playRows(own, listed, footballColumns));
  const texts = new Map(all.map((play) => [play, readPlayText(play.text)]));
  for (const [play, text] of texts) play.kind = kindOf(play, text);
  const rows = numbered(withoutRepeats(all));
  markRewordings(rows);
  const plays = rows.filter(({ kind }) => kind !== 'repeat');
  linkToPrevious(plays);
  const home = homeTeamId ?? inferHomeTeam(plays);
  const reads = plays.map((play): ReadPlay => ({
    play,
    text: texts.get(play)!,
    side: play.offenseTeamId === home ? 1 : -1,
    half: halfOf(play),
  }));
  scorePlays(reads, home !== null);
  placePlays(reads);
  describePlays(reads);
  markStaleClocks(reads);
  namePlayers(reads, boxScore);
  return { rows, reads };
}

export function readPlays(playByPlay: PlayByPlay) {
  const { rows, reads } = readGame(playByPlay);
  valuePlays(reads, bundledModel(playByPlay.own.sport));
  return { plays: rows, drives: driveRows(playByPlay.own, playByPlay.drives, rows) };
}
