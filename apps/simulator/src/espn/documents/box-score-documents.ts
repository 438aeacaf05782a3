import { found, type GapKind } from '../gaps.js';
import { findAthlete, teamAthleteId } from '../model/people.js';
import { lineScores, score, type Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import { gameStatistics } from '../model/statistics.js';
import type { Context, Link } from './context.js';
import { competitionPath, competitorPath, isWinner } from './game-documents.js';
import { jerseyOf, positionOf } from './people-documents.js';
import { splits } from './statistic-documents.js';

const MANUAL = { id: '1', description: 'Basic/Manual' };

function requirePlayed(context: Context, game: Game, kind: GapKind): void {
  context.gaps.enforce(kind, game.id);
  found(context.season.hasPlay(game));
}

export function athleteStatisticsLink(context: Context, game: Game, side: Side, athleteId: string): Link {
  return context.link(`${competitorPath(game, side)}/roster/${athleteId}/statistics/0`);
}

export function scoreDocument(context: Context, game: Game, side: Side): object {
  const value = score(context.season.possessionsOf(game), side);
  return {
    ...context.link(`${competitorPath(game, side)}/scores/1`),
    value,
    displayValue: String(value),
    winner: isWinner(context, game, side),
    source: MANUAL,
  };
}

export function lineScoreDocuments(context: Context, game: Game, side: Side): object[] {
  context.gaps.enforce('lineScores', game.id);
  const error = side === 'home' && context.gaps.modeOf('lineScoreSum', game.id) ? 1 : 0;
  return lineScores(context.season.possessionsOf(game), side).map((points, index) => {
    const value = points + (index === 0 ? error : 0);
    return {
      ...context.link(`${competitorPath(game, side)}/linescores/1/${index + 1}`),
      value,
      displayValue: String(value),
      source: MANUAL,
      period: index + 1,
    };
  });
}

export function teamStatisticsDocument(context: Context, game: Game, side: Side): object {
  requirePlayed(context, game, 'statistics');
  const { season } = context;
  const team = game[side];
  const athletes = [teamAthleteId(team), ...season.lineup(team).withStatistics].map((id) => ({
    athlete: context.seasonLink(`/athletes/${id}`),
    statistics: athleteStatisticsLink(context, game, side, id),
  }));
  return {
    ...context.link(`${competitorPath(game, side)}/statistics/0`),
    competition: context.link(competitionPath(game)),
    team: context.seasonLink(`/teams/${team.id}`),
    splits: splits('Season', gameStatistics(season, game, side), athletes),
  };
}

export function rosterDocument(context: Context, game: Game, side: Side): object {
  requirePlayed(context, game, 'roster');
  const team = game[side];
  const { athleteIds, withStatistics } = context.season.lineup(team);
  const ids = side === 'home' ? [...athleteIds, teamAthleteId(team)] : athleteIds;
  const entries = ids.map((id, index) => {
    const athlete = findAthlete(context.world, id);
    const hasStatistics = index < withStatistics.length;
    return {
      playerId: Number(id),
      period: 0,
      active: false,
      starter: hasStatistics,
      forPlayerId: 0,
      jersey: athlete && jerseyOf(id),
      valid: false,
      athlete: context.seasonLink(`/athletes/${id}`),
      position: context.link(`/positions/${positionOf(context, id)}`),
      statistics: hasStatistics ? athleteStatisticsLink(context, game, side, id) : undefined,
      didNotPlay: !hasStatistics,
      displayName: athlete ? `${athlete.firstName[0]}. ${athlete.lastName}` : 'Team',
    };
  });
  return {
    ...context.link(`${competitorPath(game, side)}/roster`),
    entries,
    competition: context.link(competitionPath(game)),
    team: context.seasonLink(`/teams/${team.id}`),
  };
}

export function athleteStatisticsDocument(context: Context, game: Game, side: Side, id: string): object {
  const { season } = context;
  found(season.hasPlay(game));
  found(id === teamAthleteId(game[side]) || season.lineup(game[side]).withStatistics.includes(id));
  return {
    ...athleteStatisticsLink(context, game, side, id),
    competition: context.link(competitionPath(game)),
    splits: splits('game', gameStatistics(season, game, side, id)),
    athlete: context.seasonLink(`/athletes/${id}`),
  };
}
