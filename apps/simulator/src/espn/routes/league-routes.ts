import { athleteDocument, coachDocument, positionDocument } from '../documents/people-documents.js';
import { leagueDocument } from '../documents/season-documents.js';
import { franchiseDocument, venueDocument } from '../documents/team-documents.js';
import { found } from '../gaps.js';
import { findCoach } from '../model/people.js';
import { emptyCollection, type Routes } from './route.js';

/** Documents that belong to no year. Their links lead to the current season. */
export const LEAGUE_ROUTES: Routes = {
  '': leagueDocument,
  '/venues': (context) =>
    context.page(
      context.world.venues.filter((venue) => venue.isListed),
      (venue, index) => context.leakyLink(`/venues/${venue.id}`, index),
    ),
  '/venues/#': (context, id) => venueDocument(context, found(context.world.venue(id))),
  '/franchises': (context) =>
    context.page(
      context.world.teams.filter((team) => team.hasFranchise),
      (team) => context.link(`/franchises/${team.id}`),
    ),
  '/franchises/#': (context, id) => {
    const team = found(context.world.team(id));
    return franchiseDocument(context, found(team.hasFranchise && team));
  },
  '/franchises/#/awards': emptyCollection,
  '/athletes/#': (context, id) => athleteDocument(context, `/athletes/${id}`, id),
  '/coaches/#': (context, id) => coachDocument(context, found(findCoach(context.world, id))),
  '/positions/#': (context, id) => positionDocument(context, Number(id)),
};
