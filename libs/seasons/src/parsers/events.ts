import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import type { Competitor, Contest, Row } from '@sluice/seasons/tables';
import {
  linkTo,
  needsContest,
  needsSeason,
  needsTeam,
  needsVenue,
  type Parser,
  realId,
  required,
} from './projection.js';

const UNRANKED = 99;

export function sidesOf(competition: JsonView) {
  return competition
    .list('competitors')
    .slice(0, 2)
    .map((competitor, index) => {
      const stated = competitor.text('homeAway')?.toLowerCase();
      const homeAway = stated === 'home' || stated === 'away' ? stated : index === 0 ? 'home' : 'away';
      return {
        competitor,
        homeAway,
        teamId: realId(competitor.at('team').exists ? competitor.at('team') : competitor),
      };
    });
}

export function rankOf(competitor: JsonView): number | null {
  const rank = competitor.integer('curatedRank', 'current') ?? competitor.integer('rank');
  return rank === UNRANKED ? null : rank;
}

export const statusColumns = (status: JsonView): Row<Contest> => ({
  status: status.text('type', 'name') ?? status.text('type', 'state'),
  state: status.text('type', 'state'),
  isCompleted: status.flag('type', 'completed') ?? false,
  period: status.integer('period'),
});

function boxScoreLinks(own: Address, competitor: JsonView) {
  return [
    linkTo('EventScore', own, competitor, 'score'),
    linkTo('EventLineScores', own, competitor, 'linescores'),
    linkTo('EventTeamStatistics', own, competitor, 'statistics'),
    linkTo('EventRoster', own, competitor, 'roster'),
  ];
}

/** An event embeds its competition, competitors and venue, so none of those is fetched. */
export const parseEvent: Parser = (event, own) => {
  const competition = required(event.list('competitions')[0], 'competition');
  const sides = sidesOf(competition);
  const year = event.link('season')?.seasonYear ?? sides[0]?.competitor.link('team')?.seasonYear ?? null;
  const teamAt = (homeAway: string) => sides.find((side) => side.homeAway === homeAway)?.teamId ?? null;
  const names = event.text('name')?.split(' at ') ?? [];
  const nameOf = (homeAway: string) => (names.length === 2 ? names[homeAway === 'home' ? 1 : 0] : undefined);
  const contest: Row<Contest> = {
    id: own.ids.event,
    seasonYear: year,
    seasonTypeId: event.linkedId('seasonType'),
    week: Number(event.linkedId('week')?.slice(0, 4)) || null,
    name: event.text('name'),
    shortName: event.text('shortName'),
    startTime: event.instant('date') ?? competition.instant('date'),
    isTimeValid: event.flag('timeValid') ?? competition.flag('timeValid'),
    venueId: realId(competition.at('venue')),
    homeTeamId: teamAt('home'),
    awayTeamId: teamAt('away'),
    attendance: competition.integer('attendance'),
    isNeutralSite: competition.flag('neutralSite'),
    isConferenceGame: competition.flag('conferenceCompetition'),
    type: competition.text('type', 'text'),
    typeAbbreviation: competition.text('type', 'abbreviation'),
    note: competition.list('notes')[0]?.text('headline') ?? null,
  };
  const competitors = sides.map(({ competitor, homeAway, teamId }): Row<Competitor> => {
    return {
      contestId: contest.id,
      homeAway,
      seasonYear: year,
      teamId,
      rank: rankOf(competitor),
      reportedWinner: competitor.flag('winner'),
    };
  });
  const links = [
    linkTo('EventStatus', own, competition, 'status'),
    ...sides.filter(({ teamId }) => teamId).flatMap(({ competitor }) => boxScoreLinks(own, competitor)),
    linkTo('EventOdds', own, competition, 'odds'),
    // Drives embed their plays.
    linkTo('EventDrives', own, competition, 'drives') ?? linkTo('EventPlays', own, competition, 'details'),
  ];
  return {
    seasonYear: year,
    rows: { contests: [contest], competitors },
    needs: [
      ...needsSeason(own, year),
      ...needsVenue(own, competition.at('venue')),
      ...sides.flatMap(({ teamId, homeAway }) => needsTeam(own, year, teamId, nameOf(homeAway))),
    ],
    children: links.filter((link) => link?.ids.event === own.ids.event),
  };
};

/** A competition alone lacks the game's name, season and week, and its event has all of it. */
export const parseCompetition: Parser = (_competition, own) => ({
  children: [addressIn(own.sport, `/events/${own.ids.event}`)],
});

export const parseStatus: Parser = (status, own) => {
  const columns = statusColumns(status);
  required(columns.status, 'status');
  return { status: { id: own.ids.event, ...columns }, needs: needsContest(own) };
};

export const parseScore: Parser = (score, own) => ({
  scores: [{ contestId: own.ids.event, teamId: own.ids.team, reportedScore: score.integer('value') }],
  needs: needsContest(own),
});

export const parseSchedule: Parser = (schedule, own) => {
  const children = schedule.list('items').map((item) => linkTo('Event', own, item));
  return { children, doubt: children.length === 0 ? 'It lists no games.' : undefined };
};
