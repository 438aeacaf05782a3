import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Drive, Play, Row } from '@sluice/seasons/tables';
import type { PlayByPlay } from '../game-definition.js';
import { idIn, type ListedPlay, numbered, playRows, secondsOn } from '../play-by-play.js';
import { inferHomeTeam, isOffensivePlay, kindOf, mostCommon } from './football-play.js';
import { valuePlays } from './play-values.js';
import { withoutRepeats } from './repeated-plays.js';

const TRY_UNKNOWN = '0';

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

/** A game's plays in ESPN's order, each once. */
export function listedPlayRows(own: Address, listed: ListedPlay[]): Row<Play>[] {
  const rows = playRows(own, listed, footballColumns);
  return numbered(withoutRepeats(rows.map((row) => Object.assign(row, { kind: kindOf(row) }))));
}

function driveRows(own: Address, drives: JsonView[], plays: Row<Play>[]): Row<Drive>[] {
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

export function readPlays({ own, plays: listed, drives, homeTeamId }: PlayByPlay) {
  const plays = listedPlayRows(own, listed);
  valuePlays(plays, homeTeamId ?? inferHomeTeam(plays), own.sport);
  return { plays, drives: driveRows(own, drives, plays) };
}
