import type { Context } from '../documents/context.js';
import { athleteDocument, coachSeasonDocument } from '../documents/people-documents.js';
import {
  groupDocument,
  groupLink,
  pollDocument,
  pollWeekDocument,
  pollWeekLink,
  seasonDocument,
  seasonTypeDocument,
  weekDocument,
} from '../documents/season-documents.js';
import {
  recordDocument,
  teamSeasonDocument,
  teamSeasonStatisticsDocument,
} from '../documents/team-documents.js';
import { found } from '../gaps.js';
import { POSTSEASON, REGULAR_SEASON } from '../model/calendar.js';
import { coachIds, everyAthlete, findCoach, teamRoster } from '../model/people.js';
import type { Game } from '../model/schedule.js';
import type { Group, Team } from '../model/world.js';
import { emptyCollection, type Handler, type Routes, under } from './route.js';

const typeOf = ({ season }: Context, id: string) => found(season.types[Number(id) - 1]);
const teamOf = ({ world }: Context, id: string) => found(world.team(id));
const groupOf = ({ world }: Context, id: string) => found(world.group(id));
const pollOf = ({ season }: Context, id: string) => found(season.polls.find((poll) => poll.id === id));
const weekOf = (context: Context, type: string, week: string) =>
  found(typeOf(context, type).weeks[Number(week) - 1]);

function pollWeekOf({ season }: Context, type: string, week: string) {
  return Number(type) === REGULAR_SEASON ? season.pollWeeks()[Number(week) - 1] : undefined;
}

function teamsPage(context: Context, teams: Team[]): object {
  return context.page(
    teams.filter((team) => context.gaps.isLinked('team', team.id)),
    (team) => context.seasonLink(`/teams/${team.id}`),
  );
}

function groupsPage(context: Context, type: string, parent?: Group): object {
  return context.page(
    context.world.groups.filter((group) => group.parent === parent),
    (group) => groupLink(context, typeOf(context, type).id, group),
  );
}

function eventsPage(context: Context, games: Game[]): object {
  const { gaps } = context;
  const isDroppedBowl = (game: Game) =>
    game.seasonType === POSTSEASON && (gaps.modeOf('bowls', game.id) ?? 'fails') !== 'fails';
  return context.page(
    games.filter((game) => gaps.isLinked('event', game.id) && !isDroppedBowl(game)),
    (game, index) => context.leakyLink(`/events/${game.id}`, index),
  );
}

function coachesPage(context: Context, teams: Team[]): object {
  const ids = teams.flatMap((team) => coachIds(context.world, team, context.season.yearListed('coaches')));
  return context.page(ids, (id) => context.seasonLink(`/coaches/${id}`));
}

const teamStatistics: Handler = (context, type, id) =>
  teamSeasonStatisticsDocument(context, typeOf(context, type), teamOf(context, id));

const TYPE_ROUTES: Routes = {
  '': (context, type) => seasonTypeDocument(context, typeOf(context, type)),
  '/events': (context, type) =>
    eventsPage(
      context,
      context.season.games().filter((game) => game.seasonType === Number(type)),
    ),
  '/weeks': (context, type) =>
    context.page(typeOf(context, type).weeks, (week) =>
      context.seasonLink(`/types/${type}/weeks/${week.number}`),
    ),
  '/weeks/#': (context, type, week) =>
    weekDocument(context, typeOf(context, type), weekOf(context, type, week)),
  '/weeks/#/events': (context, type, week) =>
    eventsPage(
      context,
      context.season.games().filter((game) => game.seasonType === Number(type) && game.week === Number(week)),
    ),
  '/weeks/#/rankings': (context, type, number) => {
    const week = pollWeekOf(context, type, number);
    return context.page(week ? context.season.polls : [], (poll) => pollWeekLink(context, poll, week!));
  },
  '/weeks/#/rankings/#': (context, type, week, poll) =>
    pollWeekDocument(context, pollOf(context, poll), found(pollWeekOf(context, type, week))),
  '/groups': (context, type) => groupsPage(context, type),
  '/groups/#': (context, type, id) => groupDocument(context, typeOf(context, type), groupOf(context, id)),
  '/groups/#/children': (context, type, id) => groupsPage(context, type, groupOf(context, id)),
  '/groups/#/teams': (context, _type, id) =>
    teamsPage(context, context.world.membersOf(groupOf(context, id))),
  '/teams/#/record': (context, type, id) =>
    context.page([teamOf(context, id)], (team) => recordDocument(context, typeOf(context, type), team)),
  '/teams/#/records/#': (context, type, id) =>
    recordDocument(context, typeOf(context, type), teamOf(context, id)),
  '/teams/#/statistics': teamStatistics,
  '/teams/#/statistics/#': teamStatistics,
};

/** Paths under `/seasons/{year}`. */
export const SEASON_ROUTES: Routes = {
  '': seasonDocument,
  '/types': (context) =>
    context.page(context.season.types, (type) => context.seasonLink(`/types/${type.id}`)),
  ...under('/types/#', TYPE_ROUTES),
  '/teams': (context) => teamsPage(context, context.world.listedTeams()),
  '/teams/#': (context, id) => {
    context.gaps.enforce('team', id);
    return teamSeasonDocument(context, teamOf(context, id));
  },
  '/teams/#/events': (context, id) => {
    context.gaps.enforce('schedule', id);
    return eventsPage(context, context.season.gamesOf(teamOf(context, id)));
  },
  '/teams/#/athletes': (context, id) =>
    context.page(
      teamRoster(context.world, teamOf(context, id), context.season.yearListed('athletes')).filter(
        (athleteId) => context.gaps.isLinked('athlete', athleteId),
      ),
      (athleteId, index) => context.leakyLink(`${context.seasonPath}/athletes/${athleteId}`, index),
    ),
  '/teams/#/coaches': (context, id) => coachesPage(context, [teamOf(context, id)]),
  '/teams/#/awards': emptyCollection,
  '/teams/#/ranks': emptyCollection,
  '/athletes': (context) => {
    const everyone = everyAthlete(context.world);
    return context.pageOfRange(everyone.count, (index) =>
      context.seasonLink(`/athletes/${everyone.idAt(index)}`),
    );
  },
  '/athletes/#': (context, id) => athleteDocument(context, `${context.seasonPath}/athletes/${id}`, id),
  '/coaches': (context) => coachesPage(context, context.world.listedTeams()),
  '/coaches/#': (context, id) => coachSeasonDocument(context, found(findCoach(context.world, id))),
  '/rankings': (context) =>
    context.page(context.season.polls, (poll) => context.seasonLink(`/rankings/${poll.id}`)),
  '/rankings/#': (context, id) => pollDocument(context, pollOf(context, id)),
  '/awards': emptyCollection,
};
