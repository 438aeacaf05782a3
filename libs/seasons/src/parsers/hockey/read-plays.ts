import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { PlayByPlay } from '../game-definition.js';
import { idIn, participantIds, playRows } from '../play-by-play.js';

/** Outside the play-offs there is one overtime, and then a shoot-out. */
const SHOOTOUT_PERIOD = 5;
const POSTSEASON = '3';
/** Places are in feet from centre ice. */
const GOAL_LINE_X = 89;
const isOnIce = (feet?: number | null) => feet != null && Math.abs(feet) <= 100;

/** By ESPN's type. Every hockey play is marked as a `shootingPlay`, so that says nothing. */
const RESULTS: [RegExp, Play['shotResult']][] = [
  [/^goal$/i, 'goal'],
  [/^shot( on goal)?$/i, 'saved'],
  [/^miss/i, 'missed'],
  [/^block/i, 'blocked'],
];

const SHOT_TYPE = /\b(wrist|snap|slap|backhand|tip-in|deflect(ed|ion)|wrap-?around|poke|bat)\b/i;

const NO_SHOT: Row<Play> = {
  kind: 'other',
  offenseTeamId: null,
  offensePoints: 0,
  shotResult: null,
  shotType: null,
  shotX: null,
  shotY: null,
  shotDistance: null,
  shooterId: null,
  assisterId: null,
  secondAssisterId: null,
  goalieId: null,
  blockerId: null,
  isEmptyNet: null,
  isShootout: null,
};

/** The first participant shoots. The others assisted a goal, blocked the shot, or kept the net. */
function playersOf(play: JsonView, result: Play['shotResult'], isShootout: boolean): Row<Play> {
  const [shooterId = null, secondId = null, thirdId = null] = participantIds(play);
  if (result === 'blocked') return { shooterId, blockerId: secondId };
  if (result !== 'goal') return { shooterId, goalieId: secondId };
  return isShootout ? { shooterId } : { shooterId, assisterId: secondId, secondAssisterId: thirdId };
}

function shotColumns(play: JsonView, shotResult: Play['shotResult'], isPostseason: boolean): Row<Play> {
  const isShootout = !isPostseason && (play.integer('period', 'number') ?? 0) >= SHOOTOUT_PERIOD;
  const isOnGoal = shotResult === 'goal' || shotResult === 'saved';
  return {
    ...playersOf(play, shotResult, isShootout),
    kind: isOnGoal && !isShootout ? 'shot' : 'other',
    offenseTeamId: idIn(play, 'team'),
    offensePoints: shotResult === 'goal' && !isShootout ? 1 : 0,
    shotResult,
    shotType: SHOT_TYPE.exec(play.text('text') ?? '')?.[0].toLowerCase() ?? null,
    shotX: play.number('coordinate', 'x'),
    shotY: play.number('coordinate', 'y'),
    isEmptyNet: /empty/i.test(`${play.text('shotInfo', 'text')} ${play.text('strength', 'text')}`),
    isShootout,
  };
}

function hockeyColumns(play: JsonView, isPostseason: boolean): Row<Play> {
  const shotResult = RESULTS.find(([pattern]) => pattern.test(play.text('type', 'text') ?? ''))?.[1];
  return {
    ...NO_SHOT,
    ...(shotResult && shotColumns(play, shotResult, isPostseason)),
    strength: play.text('strength', 'abbreviation')?.replaceAll('-', '_') ?? null,
  };
}

/** The box score says whose player shot. Without it: ESPN gives a blocked shot to the team that blocked it. */
function findShootingTeams(shots: Row<Play>[], { boxScore }: PlayByPlay): void {
  const teamOfPlayer = new Map(boxScore?.roster_entries?.map(({ athleteId, teamId }) => [athleteId, teamId]));
  const teamIds = [...new Set(shots.flatMap(({ teamId }) => teamId ?? []))];
  for (const shot of shots.filter(({ shotResult }) => shotResult === 'blocked'))
    shot.offenseTeamId = teamOfPlayer.get(shot.shooterId) ?? teamIds.find((id) => id !== shot.teamId) ?? null;
}

/** Teams change ends each period. The net that one attacks is at the end where its shots are. */
function measureDistances(shots: Row<Play>[]): void {
  const placed = shots.filter(({ shotX, shotY }) => isOnIce(shotX) && isOnIce(shotY));
  const attackOf = ({ offenseTeamId, period }: Row<Play>) => `${offenseTeamId} ${period}`;
  const ends = new Map<string, number>();
  for (const shot of placed) ends.set(attackOf(shot), (ends.get(attackOf(shot)) ?? 0) + shot.shotX!);
  for (const shot of placed) {
    const netX = ends.get(attackOf(shot))! < 0 ? -GOAL_LINE_X : GOAL_LINE_X;
    shot.shotDistance = Math.round(Math.hypot(netX - shot.shotX!, shot.shotY!));
  }
}

export function readPlays(playByPlay: PlayByPlay) {
  const { own, seasonTypeId } = playByPlay;
  const plays = playRows(own, playByPlay.plays, (play) => hockeyColumns(play, seasonTypeId === POSTSEASON));
  const shots = plays.filter(({ shotResult }) => shotResult);
  findShootingTeams(shots, playByPlay);
  measureDistances(shots);
  return { plays };
}
