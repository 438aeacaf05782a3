import type { Sport } from '@sluice/contracts';
import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import type { Drive, Play, Row } from '@sluice/seasons/tables';
import { inferHomeTeam, isOffensivePlay, kindOf, mostCommon } from './football/football-play.js';
import { valuePlays } from './football/play-values.js';
import { withoutRepeats } from './football/repeated-plays.js';
import { needsContest, type Parser } from './projection.js';

// Both APIs give plays and drives in one shape, except that the core API links to a team and the site API embeds it.

export interface ListedPlay {
  play: JsonView;
  driveId: string | null;
}

/** A basketball play with no place has coordinates near -214748340. */
const MAX_COORDINATE = 1000;
const TRY_UNKNOWN = '0';

export const idIn = (view: JsonView, ...path: string[]) => view.linkedId(...path) ?? view.key(...path, 'id');

/** Summaries give a clock only as text: "10:05", or "45.3" in a period's last minute. */
function secondsOn(clock: JsonView): number | null {
  const [, minutes = 0, seconds] =
    /^(?:(\d{1,3}):)?(\d{1,2}(?:\.\d+)?)$/.exec(clock.text('displayValue') ?? '') ?? [];
  return clock.number('value') ?? (seconds === undefined ? null : 60 * Number(minutes) + Number(seconds));
}

function footballColumns(play: JsonView): Row<Play> {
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
    ...{ kind: null, scoreDifference: null, isSuccess: null, expectedPoints: null, epa: null },
  };
}

function basketballColumns(play: JsonView): Row<Play> {
  const isShot = play.flag('shootingPlay');
  const [x, y] = [play.number('coordinate', 'x'), play.number('coordinate', 'y')];
  const hasPlace =
    isShot !== false && Math.abs(x ?? Infinity) < MAX_COORDINATE && Math.abs(y ?? Infinity) < MAX_COORDINATE;
  return { kind: isShot ? 'shot' : 'other', shotX: hasPlace ? x : null, shotY: hasPlace ? y : null };
}

function baseballColumns(play: JsonView): Row<Play> {
  return {
    kind: play.text('summaryType') === 'P' ? 'pitch' : 'other',
    inningHalf: play.text('period', 'type'),
    outs: play.integer('outs'),
    balls: play.integer('pitchCount', 'balls'),
    strikes: play.integer('pitchCount', 'strikes'),
    atBatId: play.key('atBatId'),
    pitchNumber: play.integer('atBatPitchNumber'),
    pitchType: play.text('pitchType', 'text'),
    pitchVelocity: play.number('pitchVelocity'),
    pitchX: play.number('pitchCoordinate', 'x'),
    pitchY: play.number('pitchCoordinate', 'y'),
    alternativeTypeId: play.text('alternativeType', 'id'),
    alternativeType: play.text('alternativeType', 'text'),
  };
}

const COLUMNS_OF_SPORT: Record<Sport, (play: JsonView) => Row<Play>> = {
  FootballNcaa: footballColumns,
  FootballNfl: footballColumns,
  BasketballNba: basketballColumns,
  BaseballMlb: baseballColumns,
};

function playRow(own: Address, { play, driveId }: ListedPlay): Row<Play> {
  return {
    contestId: own.ids.event,
    id: play.key('id') ?? play.linkedId(),
    driveId,
    ordinal: null,
    sequenceNumber: /^\d{1,18}$/.exec(play.text('sequenceNumber') ?? '')?.[0] ?? null,
    teamId: idIn(play, 'team') ?? idIn(play, 'end', 'team'),
    typeId: play.text('type', 'id'),
    type: play.text('type', 'text'),
    text: play.text('text'),
    period: play.integer('period', 'number'),
    clockSeconds: secondsOn(play.at('clock')),
    awayScore: play.integer('awayScore'),
    homeScore: play.integer('homeScore'),
    isScoringPlay: play.flag('scoringPlay'),
    scoreValue: play.integer('scoreValue'),
    down: play.integer('start', 'down'),
    distance: play.integer('start', 'distance'),
    yardLine: play.integer('start', 'yardLine'),
    yardsToEndzone: play.integer('start', 'yardsToEndzone'),
    yards: play.integer('statYardage'),
    wallclock: play.instant('wallclock'),
    participants: play
      .list('participants')
      .map((each) => ({ athleteId: idIn(each, 'athlete'), type: each.text('type') })),
    ...COLUMNS_OF_SPORT[own.sport](play),
  };
}

const isFootball = ({ sport }: Address) => COLUMNS_OF_SPORT[sport] === footballColumns;

/** A game's plays in ESPN's order, each once. */
export function listedPlayRows(own: Address, listed: ListedPlay[]): Row<Play>[] {
  // An item that is only a link has no play in it.
  const all = listed.filter(({ play }) => play.at('id').exists).map((each) => playRow(own, each));
  const rows = [...new Map(all.filter(({ id }) => id).map((row) => [row.id, row])).values()];
  return isFootball(own)
    ? withoutRepeats(rows.map((row) => Object.assign(row, { kind: kindOf(row) })))
    : rows;
}

export function playRows(own: Address, listed: ListedPlay[], homeTeamId?: string | null): Row<Play>[] {
  const rows = listedPlayRows(own, listed);
  rows.forEach((row, index) => (row.ordinal = index + 1));
  if (isFootball(own)) valuePlays(rows, homeTeamId ?? inferHomeTeam(rows), own.sport);
  return rows;
}

export function driveRows(own: Address, drives: JsonView[], plays: Row<Play>[]): Row<Drive>[] {
  const offenses = new Map<unknown, Row<Play>['offenseTeamId'][]>(
    drives.map((drive) => [drive.key('id'), []]),
  );
  for (const play of plays.filter(isOffensivePlay)) offenses.get(play.driveId)?.push(play.offenseTeamId);
  return drives.map((drive, index): Row<Drive> => ({
    contestId: own.ids.event,
    id: drive.key('id'),
    sequenceNumber: drive.integer('sequenceNumber') ?? index + 1,
    // Where a drive and its plays name different teams, the plays are right.
    teamId: mostCommon(offenses.get(drive.key('id'))!) ?? idIn(drive, 'team'),
    description: drive.text('description'),
    result: drive.text('displayResult') ?? drive.text('result'),
    isScore: drive.flag('isScore'),
    yards: drive.integer('yards'),
    offensivePlays: drive.integer('offensivePlays'),
    elapsedSeconds: secondsOn(drive.at('timeElapsed')),
    startPeriod: drive.integer('start', 'period', 'number'),
    startClockSeconds: secondsOn(drive.at('start', 'clock')),
    startYardLine: drive.integer('start', 'yardLine'),
    endPeriod: drive.integer('end', 'period', 'number'),
    endClockSeconds: secondsOn(drive.at('end', 'clock')),
    endYardLine: drive.integer('end', 'yardLine'),
  }));
}

export const parseDrives: Parser = (collection, own) => {
  const drives = collection.list('items').filter((drive) => drive.key('id'));
  const embedded = drives.flatMap((drive) =>
    drive.list('plays', 'items').map((play) => ({ play, driveId: drive.key('id') })),
  );
  const plays = playRows(own, embedded);
  const listedPlays = drives.reduce((count, drive) => count + (drive.integer('plays', 'count') ?? 0), 0);
  // When the drives do not embed every play, the game's own list is the source instead.
  const hasAllPlays =
    plays.length > 0 && embedded.filter(({ play }) => play.at('id').exists).length >= listedPlays;
  const scope = { contestId: own.ids.event };
  return {
    rows: { drives: driveRows(own, drives, plays), ...(hasAllPlays && { plays }) },
    replaces: { drives: scope, ...(hasAllPlays && { plays: scope }) },
    needs: needsContest(own),
    children: hasAllPlays ? [] : [addressIn(own.sport, own.path.replace(/drives$/, 'plays'))],
  };
};

export const parsePlays: Parser = (collection, own) => {
  const plays = playRows(
    own,
    collection.list('items').map((play) => ({ play, driveId: play.linkedId('drive') })),
  );
  return { rows: { plays }, replaces: { plays: { contestId: own.ids.event } }, needs: needsContest(own) };
};
