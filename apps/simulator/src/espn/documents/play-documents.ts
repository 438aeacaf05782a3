import { snapFields, spotName, yardLineOf } from '../football/snap-documents.js';
import { type Action, type Snap, snapsOf } from '../football/snaps.js';
import { cycle } from '../model/names.js';
import type { Play, Possession, Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import { tellPlays } from '../plays/tell-plays.js';
import { athleteStatisticsLink } from './box-score-documents.js';
import { type Context, espnDate, type Link, wholeCollection } from './context.js';
import { competitionPath } from './game-documents.js';
import { positionOf } from './people-documents.js';
import { statisticEntry } from './statistic-documents.js';

const SECONDS_PER_PLAY = 25;
/** By the action of a drive's last play. */
const DRIVE_RESULTS: Partial<Record<Action, [code: string, name: string]>> = {
  punt: ['PUNT', 'Punt'],
  interception: ['INT', 'Interception'],
  fumble: ['FUMBLE', 'Fumble'],
  fieldGoal: ['FG', 'Field Goal'],
};
const PARTICIPANT_STATISTICS = ['attempts', 'gain', 'scores'].map((name) =>
  statisticEntry({ name, value: 1 }),
);

function clock(seconds: number): { value: number; displayValue: string } {
  return {
    value: seconds,
    displayValue: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
  };
}

/** Writes one game's drives and plays, sharing what they have in common. */
export class PlayByPlay {
  readonly possessions: Possession[];
  private readonly snaps = new Map<Possession, Snap[]>();
  private readonly path: string;
  private readonly modified: string;
  private readonly participants: Record<Side, object[]>;

  constructor(
    private readonly context: Context,
    private readonly game: Game,
  ) {
    const played = context.season.possessionsOf(game);
    this.possessions = context.gaps.modeOf('lastPlays', game.id)
      ? played.filter(({ period }) => period <= 2)
      : played;
    this.path = competitionPath(game);
    this.modified = espnDate(game.startMs);
    this.participants = { home: this.participantsOf('home'), away: this.participantsOf('away') };
  }

  plays(): { possession: Possession; play: Play }[] {
    return this.possessions.flatMap((possession) => possession.plays.map((play) => ({ possession, play })));
  }

  driveDocument(possession: Possession): object {
    const { id, plays, period } = possession;
    const team = this.context.seasonLink(`/teams/${this.game[possession.side].id}`);
    const snaps = this.snapsOf(possession);
    const yards = snaps.reduce((sum, snap) => sum + snap.yards, 0);
    const elapsed = clock(plays.length * SECONDS_PER_PLAY);
    const last = plays.at(-1)!;
    const [result, displayResult] = DRIVE_RESULTS[snaps.at(-1)!.action] ?? ['TD', 'Touchdown'];
    const spot = (play: Play, yardsToGoal: number) => ({
      period: { type: 'quarter', number: period },
      clock: this.clockAt(possession, play),
      yardLine: yardLineOf(possession.side, yardsToGoal),
      text: spotName(this.game, possession.side, yardsToGoal),
    });
    return {
      ...this.context.link(`${this.path}/drives/${id}`),
      id,
      description: `${plays.length} plays, ${yards} yards, ${elapsed.displayValue}`,
      sequenceNumber: String(possession.number),
      team,
      endTeam: team,
      start: spot(plays[0]!, snaps[0]!.yardsToGoal),
      end: spot(last, snaps[0]!.yardsToGoal - yards),
      timeElapsed: elapsed,
      yards,
      isScore: last.points > 0,
      offensivePlays: plays.length,
      result,
      shortDisplayResult: result,
      displayResult,
      source: { id: '2', description: 'Feed' },
      plays: {
        ...this.context.link(`${this.path}/drives/${id}/plays`),
        ...wholeCollection(
          plays.map((play) => this.playDocument(possession, play)),
          1000,
        ),
      },
    };
  }

  playDocument(possession: Possession, play: Play): object {
    const { context, game } = this;
    const { hasDrives } = context.world.league.rules;
    const snap = hasDrives && this.snapsOf(possession)[possession.plays.indexOf(play)];
    return {
      $ref: context.link(`${this.path}/plays/${play.id}`).$ref,
      id: play.id,
      sequenceNumber: String(play.sequence),
      awayScore: play.awayScore,
      homeScore: play.homeScore,
      period: { number: possession.period },
      clock: this.clockAt(possession, play),
      scoringPlay: play.points > 0,
      priority: false,
      scoreValue: play.points,
      modified: this.modified,
      team: this.teamOf(possession.side),
      participants: [cycle(this.participants[possession.side], play.sequence)],
      probability: context.link(`${this.path}/probabilities/${play.id}`),
      wallclock: `${new Date(game.startMs + (play.sequence % 1e4) * 60_000).toISOString().slice(0, 19)}Z`,
      drive: hasDrives ? context.link(`${this.path}/drives/${possession.id}`) : undefined,
      ...(snap ? snapFields(context, game, possession.side, snap) : this.toldFields(possession, play)),
    };
  }

  private toldFields(possession: Possession, play: Play): object {
    const { context } = this;
    const {
      type,
      text,
      side = possession.side,
      participants,
      fields,
    } = tellPlays(context.season, this.game).get(play.id)!;
    return {
      type,
      text,
      team: this.teamOf(side),
      participants: participants.map(([id, role]) => ({
        athlete: context.seasonLink(`/athletes/${id}`),
        type: role,
      })),
      ...fields,
    };
  }

  private snapsOf(possession: Possession): Snap[] {
    if (!this.snaps.has(possession))
      this.snaps.set(possession, snapsOf(this.context.season, this.game, possession));
    return this.snaps.get(possession)!;
  }

  private teamOf(side: Side): Link {
    return this.context.seasonLink(`/teams/${this.game[side].id}`);
  }

  private clockAt(possession: Possession, play: Play): object | undefined {
    const { periodSeconds } = this.context.world.league.rules;
    if (periodSeconds === undefined) return undefined;
    const inPeriod = this.possessions.filter(({ period }) => period === possession.period);
    const first = inPeriod[0]!.plays[0]!.sequence;
    const last = inPeriod.at(-1)!.plays.at(-1)!.sequence;
    return clock(Math.round(periodSeconds * (1 - (play.sequence - first) / (last + 1 - first))));
  }

  private participantsOf(side: Side): object[] {
    const { context, game } = this;
    return context.season.lineup(game[side]).withStatistics.map((id) => ({
      athlete: context.seasonLink(`/athletes/${id}`),
      position: context.link(`/positions/${positionOf(context, id)}`),
      statistics: athleteStatisticsLink(context, game, side, id),
      stats: PARTICIPANT_STATISTICS,
      order: 1,
      type: 'player',
    }));
  }
}
