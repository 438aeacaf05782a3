import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';

// Both APIs give plays and drives in one shape, except that the core API links to a team and the site API embeds it.

export interface ListedPlay {
  play: JsonView;
  driveId: string | null;
}

export const idIn = (view: JsonView, ...path: string[]) => view.linkedId(...path) ?? view.key(...path, 'id');

/** Summaries give a clock only as text: "10:05", or "45.3" in a period's last minute. */
export function secondsOn(clock: JsonView): number | null {
  const [, minutes = 0, seconds] =
    /^(?:(\d{1,3}):)?(\d{1,2}(?:\.\d+)?)$/.exec(clock.text('displayValue') ?? '') ?? [];
  return clock.number('value') ?? (seconds === undefined ? null : 60 * Number(minutes) + Number(seconds));
}

/** The ids of a play's participants, in ESPN's order. */
export const participantIds = (play: JsonView) =>
  play.list('participants').map((each) => idIn(each, 'athlete'));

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
  };
}

/** A game's plays in ESPN's order, each id once, with the columns that all games have and those of its own. */
export function playRows(
  own: Address,
  listed: ListedPlay[],
  gameColumns: (play: JsonView) => Row<Play>,
): Row<Play>[] {
  const rows = listed
    // An item that is only a link has no play in it.
    .filter(({ play }) => play.at('id').exists)
    .map((each) => Object.assign(playRow(own, each), gameColumns(each.play)))
    .filter(({ id }) => id);
  return numbered([...new Map(rows.map((row) => [row.id, row])).values()]);
}

/** Sets each play's `ordinal` to its place in the list. */
export function numbered(plays: Row<Play>[]): Row<Play>[] {
  plays.forEach((play, index) => (play.ordinal = index + 1));
  return plays;
}
