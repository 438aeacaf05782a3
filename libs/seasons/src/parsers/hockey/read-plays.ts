import type { JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { PlayByPlay } from '../game-definition.js';
import { idIn, participantIds, playRows } from '../play-by-play.js';

/** Outside the play-offs there is one overtime, and then a shoot-out. */
const SHOOTOUT_PERIOD = 5;
const POSTSEASON = '3';
/** Places are in feet from centre ice. */
const GOAL_LINE_X = 89;

/** By ESPN's type. Every hockey play is marked as a `shootingPlay`, so that says nothing. */
const RESULTS: [RegExp, Play['shotResult']][] = [
  [/^goal$/i, 'goal'],
  [/^shot( on goal)?$/i, 'saved'],
  [/^miss/i, 'missed'],
  [/^block/i, 'blocked'],
];

const SHOT_TYPE = /\b(wrist|snap|slap|backhand|tip-in|deflect(ed|ion)|wrap-?around|poke|bat)\b/i;

function hockeyColumns(play: JsonView, isPostseason: boolean): Row<Play> {
  const shotResult = RESULTS.find(([pattern]) => pattern.test(play.text('type', 'text') ?? ''))?.[1] ?? null;
  const isShootout = !isPostseason && (play.integer('period', 'number') ?? 0) >= SHOOTOUT_PERIOD;
  const [shooterId = null, secondId = null, thirdId = null] = shotResult ? participantIds(play) : [];
  const isGoal = shotResult === 'goal' && !isShootout;
  const isOnGoal = isGoal || (shotResult === 'saved' && !isShootout);
  const ofShot = <T>(value: T) => (shotResult ? value : null);
  return {
    kind: isOnGoal ? 'shot' : 'other',
    offenseTeamId: ofShot(idIn(play, 'team')),
    offensePoints: isGoal ? 1 : 0,
    shotResult,
    shotType: ofShot(SHOT_TYPE.exec(play.text('text') ?? '')?.[0].toLowerCase() ?? null),
    shotX: ofShot(play.number('coordinate', 'x')),
    shotY: ofShot(play.number('coordinate', 'y')),
    shotDistance: null,
    shooterId,
    assisterId: isGoal ? secondId : null,
    secondAssisterId: isGoal ? thirdId : null,
    goalieId: shotResult === 'saved' || shotResult === 'missed' ? secondId : null,
    blockerId: shotResult === 'blocked' ? secondId : null,
    strength: play.text('strength', 'abbreviation')?.replaceAll('-', '_') ?? null,
    isEmptyNet: ofShot(/empty/i.test(`${play.text('shotInfo', 'text')} ${play.text('strength', 'text')}`)),
    isShootout: ofShot(isShootout),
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
  const placed = shots.filter(({ shotX, shotY }) => shotX != null && shotY != null);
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
