import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import type { Drive, Play } from '../tables/play.entity.js';
import type { Row } from '../tables/season-row.js';
import { needsContest, type Parser } from './projection.js';

function playRows(own: Address, plays: { play: JsonView; driveId: string | null }[]): Row<Play>[] {
  return plays.flatMap(({ play, driveId }, index): Row<Play> | [] => {
    const id = play.key('id') ?? play.linkedId();
    // An item that is only a link has no play in it.
    if (!id || !play.at('id').exists) return [];
    const participants = play
      .list('participants')
      .map((participant) => ({ athleteId: participant.linkedId('athlete'), type: participant.text('type') }));
    return {
      contestId: own.ids.event,
      id,
      driveId,
      ordinal: index + 1,
      sequenceNumber: /^\d{1,18}$/.exec(play.text('sequenceNumber') ?? '')?.[0] ?? null,
      teamId: play.linkedId('team'),
      typeId: play.text('type', 'id'),
      type: play.text('type', 'text'),
      text: play.text('text'),
      period: play.integer('period', 'number'),
      clockSeconds: play.number('clock', 'value'),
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
      participants,
    };
  });
}

function driveRow(own: Address, drive: JsonView): Row<Drive> {
  return {
    contestId: own.ids.event,
    id: drive.key('id'),
    sequenceNumber: drive.integer('sequenceNumber'),
    teamId: drive.linkedId('team'),
    description: drive.text('description'),
    result: drive.text('displayResult') ?? drive.text('result'),
    isScore: drive.flag('isScore'),
    yards: drive.integer('yards'),
    offensivePlays: drive.integer('offensivePlays'),
    elapsedSeconds: drive.number('timeElapsed', 'value'),
    startPeriod: drive.integer('start', 'period', 'number'),
    startClockSeconds: drive.number('start', 'clock', 'value'),
    startYardLine: drive.integer('start', 'yardLine'),
    endPeriod: drive.integer('end', 'period', 'number'),
    endClockSeconds: drive.number('end', 'clock', 'value'),
    endYardLine: drive.integer('end', 'yardLine'),
  };
}

export const parseDrives: Parser = (collection, own) => {
  const drives = collection.list('items').filter((drive) => drive.key('id'));
  const embedded = drives.flatMap((drive) =>
    drive.list('plays', 'items').map((play) => ({ play, driveId: drive.key('id') })),
  );
  const plays = playRows(own, embedded);
  const listedPlays = drives.reduce((count, drive) => count + (drive.integer('plays', 'count') ?? 0), 0);
  // When the drives do not embed every play, the game's own list is the source instead.
  const hasAllPlays = plays.length > 0 && plays.length >= listedPlays;
  const scope = { contestId: own.ids.event };
  return {
    rows: { drives: drives.map((drive) => driveRow(own, drive)), ...(hasAllPlays && { plays }) },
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
