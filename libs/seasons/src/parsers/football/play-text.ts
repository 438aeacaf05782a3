import type { FootballKind } from '@sluice/seasons/tables';

// ESPN words a play in four ways:
//   its own:      Bo Nix pass complete to Eli Stove for 2 yds to the Aub 25
//   a score's:    Eli Stove 27 Yd pass from Bo Nix (Anders Carlson Kick)
//   a college's:  (12:09) Shotgun NIX, Bo pass short left complete for 2 yards to STOVE, Eli caught at the AUB25
//   the NFL's:    (Shotgun) B.Nix pass short left to E.Stove to DEN 25 for 2 yards (T.Hill).

/** A yard line as a text names it. Teams' short names vary too much to say whose half it is. */
export interface NamedLine {
  half: string;
  yard: number;
}

/** What a play's words say. Names are as written. */
export interface PlayText {
  kind?: FootballKind;
  passer?: string;
  rusher?: string;
  receiver?: string;
  yards?: number;
  /** Where the runner was stopped. */
  stoppedAt?: NamedLine;
  /** The yards that others added after laterals. */
  lateralYards: number;
  /** Where a fumbled ball was next touched, or went out. */
  looseBallAt?: NamedLine;
  /** Where a foul during the run was enforced. */
  foulAt?: NamedLine;
  /** The length of a fumble's return, when a score's line says nothing else of the play. */
  fumbleReturnYards?: number;
  /** The yards that a college's text credits to a runner whose play a foul cut short. */
  creditedYards?: number;
  isNoPlay: boolean;
  /** Colleges' texts say "no play" even of a foul that was added to the play's gain. */
  isFoulAfterGain: boolean;
  /** A penalty that was not declined. */
  hasPenalty: boolean;
  /** Holding or an illegal block, which costs ten yards from where it happened. */
  isBlockingFoul: boolean;
  isIncomplete: boolean;
  isIntercepted: boolean;
  isFumble: boolean;
  /** The NFL says so in capitals. */
  isRecoveredByDefense: boolean;
  /** Someone ran with the ball after recovering it. */
  isReturned: boolean;
  /** A snap that never reached a runner. */
  isAborted: boolean;
  isKneel: boolean;
  isSpike: boolean;
  isScramble: boolean;
}

/** Real texts reach about 900 characters. The rest of a longer one is not read. */
const MAX_TEXT_LENGTH = 2000;

const REVERSAL = /^.*\bREVERSED\./;
const AFTER_THE_PLAY =
  /\((Original Play|OVERTURNED PLAY):|\bfor a TD\b|\bTOUCHDOWN\b(?! (nullified|NULLIFIED))|TWO-POINT CONVERSION ATTEMPT/;
/** Clocks, formations and the NFL's notes on who lines up where. */
const PREAMBLE =
  /^(?:\([^)]*\)|\[[^\]]*\]|No[ -]Huddle|Shotgun|[\s,-]|.{0,80}? reported in as eligible\.|Direct snap to \S+\.(?= )|.{0,40}? in at (?:QB|quarterback)\.?)+/i;
const SCORE_LINE = /^(.*?) ?(-?\d{1,3}) Yd (run|rush|pass from|pass|fumble|interception)\b ?([^(]*)/i;

const PASS_LINE = /^(.*?) Pass From (.*?) for (-?\d{1,3}) Y/;

const VERBS: [RegExp, FootballKind][] = [
  [/\b(kickoff|on-?side kick|kicks (onside )?\d+ y)/i, 'kickoff'],
  [/\bpunts?\b/i, 'punt'],
  [/\b(field goal|FG)\b/i, 'field_goal'],
  [/\b(pass\b(?! interference)|spiked?\b)/i, 'pass'],
  [/\bsacked\b/i, 'sack'],
  [
    /\b(run|rush(es)?|scrambles?|kneels?|takes a knee|up the middle|(left|right) (end|guard|tackle)|Aborted)\b|\bKneel\b/,
    'rush',
  ],
];

const RECEIVER =
  /(?:\bintended for|\bto(?! the\b)) (?!\d|[A-Z]{2,3} -?\d)(.*?)(?= (?:for|to|caught|thrown|broken|pushed|ran|at|is|INTERCEPTED|QB|fumbled)\b|, (?:broken|clock|hurried|dropped)| ?[([;]|(?<=[a-z]{2})(?<!\b(?:St|Jr|Sr))\.(?: |$)|$)/;
const YARDS =
  /\bfor (?:(no gain)|(?:a )?(?:(loss)|gain) of (\d{1,3})|(-?\d{1,3}) (?:yd|yard)s?( loss)?)|\bteam (loss) of (\d{1,2})/i;
const LINE = String.raw`(?:the )?(?:50\b|([A-Za-z][\w&.'-]{0,19}?(?: [A-Za-z&]{1,12})??) ?(-?\d{1,2})\b)`;
const STOPPED_AT = new RegExp(String.raw`\b(?:to|ob at|sacked at) ${LINE}(?! (?:yd|yards))`);
const LOOSE_BALL_AT = new RegExp(
  String.raw`FUMBLES.*?\b(?:touched|recovers|(?:recovered|RECOVERED) by .*?|out of bounds) at ${LINE}`,
);
const RUN_ENDED_AT = new RegExp(String.raw`\b(?:yards?(?: gain| loss)? (?:to|at)|advanced to) ${LINE}`);
const ENFORCED_FROM = new RegExp(String.raw`\d yards? from ${LINE}`);
const FOUL_AT = new RegExp(String.raw`^PENALTY on .*? yards?, enforced at ${LINE}`);

function lineIn(text: string, pattern: RegExp): NamedLine | undefined {
  const match = pattern.exec(text);
  return match ? { half: match[1] ?? '', yard: Number(match[2] ?? 50) } : undefined;
}

function yardsIn(text: string): number | undefined {
  const match = YARDS.exec(text);
  if (!match) return undefined;
  const [, noGain, lossOf, ofYards, yards, lossAfter, teamLoss, teamYards] = match;
  const size = noGain ? 0 : Number(ofYards ?? yards ?? teamYards);
  return (lossOf ?? lossAfter ?? teamLoss) ? 0 - Math.abs(size) : size;
}

/** Cuts a text before the first match. */
function splitAt(text: string, pattern: RegExp): [before: string, rest: string] {
  const index = text.search(pattern);
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

function readScoreLine(text: string): Partial<PlayText> | undefined {
  const pass = PASS_LINE.exec(text);
  if (pass) return { kind: 'pass', receiver: pass[1], passer: pass[2], yards: Number(pass[3]) };
  const [, scorer, length, verb, passer] = SCORE_LINE.exec(text) ?? [];
  if (!verb) return undefined;
  const yards = Number(length);
  if (/^pass/i.test(verb)) return { kind: 'pass', passer, receiver: scorer, yards };
  if (/^interception/i.test(verb)) return { kind: 'pass', isIntercepted: true };
  if (/^fumble/i.test(verb)) return { fumbleReturnYards: yards };
  return { kind: 'rush', rusher: scorer, yards };
}

/** After a fumbled snap the NFL's text starts again, with the pass or the sack that followed. */
function lastAttemptIn(action: string): string {
  return (
    /FUMBLES.*? at (?:[A-Z]{2,3} )?-?\d{1,2}\. +(\S+ (?:\S+ )?(?:pass|sacked) .*)/.exec(action)?.[1] ?? action
  );
}

function readAction(action: string): Partial<PlayText> {
  const [carry] = splitAt(action, /fumble|intercepted/i);
  const [verb, kind] = VERBS.find(([pattern]) => pattern.test(carry)) ?? [];
  // The NFL gives some rushes no verb.
  const [subject, predicate] = splitAt(kind ? carry : action, verb ?? / (to|FUMBLES)\b/);
  const [first = '', ...laterals] = predicate.split(
    /\blat(?:eral|\.) to\b|(?<=\d) to (?=[A-Z][^\d]{1,40} for)/i,
  );
  const movement = {
    yards: yardsIn(first),
    stoppedAt: lineIn(first, STOPPED_AT),
    lateralYards: laterals.reduce((sum, part) => sum + (yardsIn(part) ?? 0), 0),
  };
  if (kind === 'pass') return { kind, passer: subject, receiver: RECEIVER.exec(first)?.[1], ...movement };
  if (kind === 'sack') return { kind, passer: subject, ...movement };
  if (kind && kind !== 'rush') return { kind };
  // A box score charges such a kneel to the team.
  const kneeler = /team loss/.test(first) ? '' : /^Kneel down by (.*?) at /.exec(first)?.[1];
  return { kind, rusher: predicate ? (kneeler ?? subject) : undefined, ...movement };
}

function isEnforcedAtRunsEnd(action: string, penalty: string): boolean {
  const from = lineIn(penalty, ENFORCED_FROM);
  const end = from && lineIn(action, RUN_ENDED_AT);
  return (
    penalty.includes('end of the play') ||
    (end !== undefined && end.yard === from?.yard && end.half === from.half)
  );
}

export function readPlayText(whole: string | null | undefined): PlayText {
  const ruling = (whole ?? '').slice(0, MAX_TEXT_LENGTH).replace(/\s+/g, ' ').replace(REVERSAL, '');
  const [text] = splitAt(ruling.replace(PREAMBLE, ''), AFTER_THE_PLAY);
  const [played, penalty] = splitAt(text, /\bpenalty\b/i);
  const action = lastAttemptIn(played);
  const scoreLine = readScoreLine(action);
  const account = scoreLine ?? readAction(action);
  const credited = /credited with (-?\d{1,2}) yard/.exec(penalty)?.[1];
  return {
    creditedYards: credited === undefined ? undefined : Number(credited),
    isFoulAfterGain:
      Boolean(account.yards) && (credited !== undefined || isEnforcedAtRunsEnd(action, penalty)),
    lateralYards: 0,
    looseBallAt: lineIn(action, LOOSE_BALL_AT),
    foulAt: lineIn(penalty, FOUL_AT),
    isNoPlay: !scoreLine && /\bno play\b/i.test(penalty),
    hasPenalty: penalty !== '' && !/^(?!.*\bpenalty\b.*\bpenalty\b).*\bdeclined\b/i.test(penalty),
    isIncomplete: !scoreLine && /\bincomplete\b|\bspiked?\b/i.test(action) && yardsIn(action) === undefined,
    isIntercepted: !scoreLine && /\bintercepted\b/i.test(action),
    isBlockingFoul: /holding|illegal block/i.test(penalty) && !/declined/i.test(penalty),
    isFumble: /fumble/i.test(played),
    isRecoveredByDefense: played.includes('RECOVERED'),
    isReturned: /\breturn (for )?[1-9]/.test(played),
    isAborted: /\bAborted\b/.test(action),
    isKneel: /\bkneels?\b|\btakes a knee\b/i.test(action),
    isSpike: /\bspiked?\b/.test(action),
    isScramble: /\bscrambles?\b/.test(action),
    ...account,
  };
}
