import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import { needsContest, type Parser, type Row } from './projection.js';

function playRows(own: Address, plays: { play: JsonView; driveId: string | null }[]): Row[] {
  return plays.flatMap(({ play, driveId }, index) => {
    const id = play.key('id') ?? play.linkedId();
    // An item that is only a link has no play in it.
    if (!id || !play.at('id').exists) return [];
    const participants = play
      .list('participants')
      .map((participant) => ({ athleteId: participant.linkedId('athlete'), type: participant.text('type') }));
    return {
      contest_id: own.ids.event,
      id,
      drive_id: driveId,
      ordinal: index + 1,
      sequence_number: /^\d{1,18}$/.exec(play.text('sequenceNumber') ?? '')?.[0] ?? null,
      team_id: play.linkedId('team'),
      type_id: play.text('type', 'id'),
      type: play.text('type', 'text'),
      text: play.text('text'),
      period: play.integer('period', 'number'),
      clock_seconds: play.number('clock', 'value'),
      away_score: play.integer('awayScore'),
      home_score: play.integer('homeScore'),
      is_scoring_play: play.flag('scoringPlay'),
      score_value: play.integer('scoreValue'),
      down: play.integer('start', 'down'),
      distance: play.integer('start', 'distance'),
      yard_line: play.integer('start', 'yardLine'),
      yards_to_endzone: play.integer('start', 'yardsToEndzone'),
      yards: play.integer('statYardage'),
      wallclock: play.instant('wallclock'),
      participants,
    };
  });
}

function driveRow(own: Address, drive: JsonView): Row {
  const end = (name: 'start' | 'end') => ({
    [`${name}_period`]: drive.integer(name, 'period', 'number'),
    [`${name}_clock_seconds`]: drive.number(name, 'clock', 'value'),
    [`${name}_yard_line`]: drive.integer(name, 'yardLine'),
  });
  return {
    contest_id: own.ids.event,
    id: drive.key('id'),
    sequence_number: drive.integer('sequenceNumber'),
    team_id: drive.linkedId('team'),
    description: drive.text('description'),
    result: drive.text('displayResult') ?? drive.text('result'),
    is_score: drive.flag('isScore'),
    yards: drive.integer('yards'),
    offensive_plays: drive.integer('offensivePlays'),
    elapsed_seconds: drive.number('timeElapsed', 'value'),
    ...end('start'),
    ...end('end'),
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
  const scope = { contest_id: own.ids.event };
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
  return { rows: { plays }, replaces: { plays: { contest_id: own.ids.event } }, needs: needsContest(own) };
};
