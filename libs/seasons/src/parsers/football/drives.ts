import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Drive, DriveOutcome, Row } from '@sluice/seasons/tables';
import { idIn, secondsOn } from '../play-by-play.js';
import { type FootballPlay, isOffensivePlay, mostCommon } from './football-play.js';

/** ESPN spells each result in several ways. A touchdown after a lost ball is the defence's. */
const OUTCOME_OF_RESULT: [RegExp, DriveOutcome][] = [
  [/^int.*(touchdown|td)/i, 'interception_touchdown'],
  [/^fumble.*(touchdown|td)/i, 'fumble_touchdown'],
  [/punt.*(touchdown|td)/i, 'punt_touchdown'],
  [/(fg|field goal).*(touchdown|td)/i, 'missed_field_goal_touchdown'],
  [/safety|^sf$/i, 'safety'],
  [/^((rush|pass)ing )?(touchdown|td)$/i, 'touchdown'],
  [/(missed|blocked) (fg|field goal)|(fg|field goal) (missed|blocked)/i, 'missed_field_goal'],
  [/^(made )?(fg|field goal)( good)?$/i, 'field_goal'],
  [/punt/i, 'punt'],
  [/^int/i, 'interception'],
  [/^fumble/i, 'fumble'],
  [/downs$/i, 'downs'],
  [/^end of (1st )?half$/i, 'end_of_half'],
  [/^end of (game|4th quarter|regulation)$/i, 'end_of_game'],
];

/** What a drive's last snap says of its result, in ESPN's words. */
function resultOf(last: FootballPlay): string {
  const loss = last.isInterception
    ? 'interception'
    : last.isFumbleLost
      ? 'fumble'
      : last.kind!.replace('_', ' ');
  if (last.offensePoints === -2) return 'safety';
  if (last.isTouchdown) return last.offensePoints! > 0 ? 'touchdown' : `${loss} touchdown`;
  if (last.kind === 'field_goal' && !last.offensePoints) return 'missed field goal';
  return loss;
}

function outcomeOf(result: string | null, last?: FootballPlay): DriveOutcome | null {
  const find = (words?: string | null) =>
    OUTCOME_OF_RESULT.find(([pattern]) => pattern.test(words ?? ''))?.[1];
  // A score on the last snap is surer than ESPN's word for the drive.
  const played = last && find(resultOf(last));
  return (last?.offensePoints ? played : undefined) ?? find(result) ?? played ?? null;
}

export function driveRows(own: Address, drives: JsonView[], plays: FootballPlay[]): Row<Drive>[] {
  const playsByDrive = new Map<unknown, FootballPlay[]>(drives.map((drive) => [drive.key('id'), []]));
  for (const play of plays) playsByDrive.get(play.driveId)?.push(play);
  return drives.map((drive, index): Row<Drive> => {
    const listed = playsByDrive.get(drive.key('id'))!;
    // Where a drive and its plays name different teams, the plays are right.
    const teamId =
      mostCommon(listed.filter(isOffensivePlay).map((play) => play.offenseTeamId)) ?? idIn(drive, 'team');
    const result = drive.text('displayResult') ?? drive.text('result');
    const lastSnap = listed.findLast(
      (play) => play.offenseTeamId === teamId && play.yardsToGoal && play.kind !== 'penalty',
    );
    return {
      contestId: own.ids.event,
      id: drive.key('id'),
      sequenceNumber: drive.integer('sequenceNumber') ?? index + 1,
      teamId,
      description: drive.text('description'),
      result,
      outcome: outcomeOf(result, lastSnap),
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
    };
  });
}
