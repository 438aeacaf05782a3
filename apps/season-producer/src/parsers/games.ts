import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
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

function sidesOf(competition: JsonView) {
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
  const contest = {
    id: own.ids.event,
    season_year: year,
    season_type_id: event.linkedId('seasonType'),
    week: Number(event.linkedId('week')?.slice(0, 4)) || null,
    name: event.text('name'),
    short_name: event.text('shortName'),
    start_time: event.instant('date') ?? competition.instant('date'),
    is_time_valid: event.flag('timeValid') ?? competition.flag('timeValid'),
    venue_id: realId(competition.at('venue')),
    home_team_id: teamAt('home'),
    away_team_id: teamAt('away'),
    attendance: competition.integer('attendance'),
    is_neutral_site: competition.flag('neutralSite'),
    is_conference_game: competition.flag('conferenceCompetition'),
    type: competition.text('type', 'text'),
    note: competition.list('notes')[0]?.text('headline') ?? null,
  };
  const competitors = sides.map(({ competitor, homeAway, teamId }) => {
    const rank = competitor.integer('curatedRank', 'current');
    return {
      contest_id: contest.id,
      home_away: homeAway,
      season_year: year,
      team_id: teamId,
      rank: rank === UNRANKED ? null : rank,
      reported_winner: competitor.flag('winner'),
    };
  });
  const links = [
    linkTo('EventStatus', own, competition, 'status'),
    ...sides.filter(({ teamId }) => teamId).flatMap(({ competitor }) => boxScoreLinks(own, competitor)),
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

export const parseStatus: Parser = (status, own) => ({
  status: {
    id: own.ids.event,
    status: required(status.text('type', 'name') ?? status.text('type', 'state'), 'status'),
    state: status.text('type', 'state'),
    is_completed: status.flag('type', 'completed') ?? false,
    period: status.integer('period'),
  },
  needs: needsContest(own),
});

export const parseScore: Parser = (score, own) => ({
  score: { contest_id: own.ids.event, team_id: own.ids.team, reported_score: score.integer('value') },
  needs: needsContest(own),
});
