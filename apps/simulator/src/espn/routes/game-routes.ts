import {
  athleteStatisticsDocument,
  lineScoreDocuments,
  rosterDocument,
  scoreDocument,
  teamStatisticsDocument,
} from '../documents/box-score-documents.js';
import type { Context } from '../documents/context.js';
import {
  broadcastItem,
  competitionDocument,
  competitionPath,
  competitorDocument,
  eventDocument,
  oddsItem,
  statusDocument,
} from '../documents/game-documents.js';
import { PlayByPlay } from '../documents/play-documents.js';
import { found } from '../gaps.js';
import { POSTSEASON } from '../model/calendar.js';
import type { Side } from '../model/play-by-play.js';
import { type Game, parseGameId } from '../model/schedule.js';
import { type Handler, type Routes, under } from './route.js';

const SIDES: Side[] = ['home', 'away'];

function gameOf(context: Context, id: string): Game {
  const game = found(context.season.game(parseGameId(id).index));
  found(game.id === id);
  context.gaps.enforce('event', id);
  if (game.seasonType === POSTSEASON) context.gaps.enforce('bowls', id);
  return game;
}

function ofGame(make: (context: Context, game: Game, ...ids: string[]) => object): Handler {
  return (context, eventId, competitionId, ...ids) =>
    make(context, gameOf(context, found(eventId === competitionId && eventId)), ...ids);
}

function ofSide(make: (context: Context, game: Game, side: Side, ...ids: string[]) => object): Handler {
  return ofGame((context, game, teamId, ...ids) =>
    make(context, game, found(SIDES.find((side) => game[side].id === teamId)), ...ids),
  );
}

function playsOf(context: Context, game: Game): PlayByPlay {
  context.gaps.enforce('drives', game.id);
  return new PlayByPlay(context, game);
}

function ofDrives(make: (context: Context, writer: PlayByPlay, ...ids: string[]) => object): Handler {
  return ofGame((context, game, ...ids) => {
    found(context.world.league.rules.hasDrives);
    return make(context, playsOf(context, game), ...ids);
  });
}

const driveOf = (writer: PlayByPlay, id: string) =>
  found(writer.possessions.find((drive) => drive.id === id));

const COMPETITOR_ROUTES: Routes = {
  '': ofSide(competitorDocument),
  '/score': ofSide(scoreDocument),
  '/scores/#': ofSide(scoreDocument),
  '/linescores': ofSide((context, game, side) =>
    context.page(lineScoreDocuments(context, game, side), (item) => item),
  ),
  '/linescores/#/#': ofSide((context, game, side, _source, period) =>
    found(lineScoreDocuments(context, game, side)[Number(period) - 1]),
  ),
  '/statistics': ofSide(teamStatisticsDocument),
  '/statistics/#': ofSide(teamStatisticsDocument),
  '/roster': ofSide(rosterDocument),
  '/roster/#/statistics/#': ofSide(athleteStatisticsDocument),
};

const COMPETITION_ROUTES: Routes = {
  '': ofGame(competitionDocument),
  '/status': ofGame(statusDocument),
  '/odds': ofGame((context, game) =>
    context.page(game.index % 2 ? [game] : [], () => oddsItem(context, game)),
  ),
  '/broadcasts': ofGame((context, game) =>
    context.page(['SIM'], (name) => broadcastItem(context, game, name)),
  ),
  '/competitors': ofGame((context, game) =>
    context.page(SIDES, (side) => competitorDocument(context, game, side)),
  ),
  ...under('/competitors/#', COMPETITOR_ROUTES),
  '/drives': ofGame((context, game) => {
    found(context.world.league.rules.hasDrives);
    const writer = playsOf(context, game);
    return {
      ...context.link(`${competitionPath(game)}/drives`),
      ...context.page(writer.possessions, (drive) => writer.driveDocument(drive)),
    };
  }),
  '/drives/#': ofDrives((_context, writer, id) => writer.driveDocument(driveOf(writer, id))),
  '/drives/#/plays': ofDrives((context, writer, id) => {
    const drive = driveOf(writer, id);
    return context.page(drive.plays, (play) => writer.playDocument(drive, play));
  }),
  '/plays': ofGame((context, game) => {
    const writer = playsOf(context, game);
    return {
      ...context.link(`${competitionPath(game)}/plays`),
      ...context.page(writer.plays(), ({ possession, play }) => writer.playDocument(possession, play)),
    };
  }),
  '/plays/#': ofGame((context, game, id) => {
    const writer = playsOf(context, game);
    const { possession, play } = found(writer.plays().find((entry) => entry.play.id === id));
    return writer.playDocument(possession, play);
  }),
};

export const GAME_ROUTES: Routes = {
  '/events/#': (context, id) => eventDocument(context, gameOf(context, id)),
  ...under('/events/#/competitions/#', COMPETITION_ROUTES),
};
