import { type Address, addressIn } from '@sluice/seasons/espn';
import { linkTo, needsSeason, type Parser, realId, required, yearOf } from './projection.js';

/** A group appears under every season type. Reading each under the regular season's fetches it once. */
function inRegularSeason(link: Address | undefined): Address | undefined {
  return link && addressIn(link.sport, link.path.replace(/\/types\/\d+\//, '/types/2/'));
}

export const parseGroup: Parser = (group, own) => {
  const year = yearOf(own);
  const row = {
    season_year: year,
    id: own.ids.id,
    name: required(group.text('name'), 'name'),
    short_name: group.text('shortName'),
    abbreviation: group.text('abbreviation'),
    is_conference: group.flag('isConference'),
    parent_id: realId(group.at('parent')),
  };
  return {
    rows: { group_seasons: [row] },
    needs: needsSeason(own, year),
    children: [
      linkTo('GroupChildren', own, group, 'children'),
      linkTo('GroupTeams', own, group, 'teams'),
    ].map(inRegularSeason),
  };
};

export const parseGroupChildren: Parser = (children, own) => ({
  children: children.list('items').map((item) => inRegularSeason(linkTo('GroupSeason', own, item))),
});

export const parseGroupTeams: Parser = (teams, own) => {
  const scope = { season_year: yearOf(own), group_id: own.ids.id };
  const ids = teams.list('items').flatMap((team) => realId(team) ?? []);
  return {
    rows: { group_teams: ids.map((id) => ({ ...scope, team_id: id })) },
    replaces: { group_teams: scope },
    needs: needsSeason(own, scope.season_year),
  };
};

export const parsePoll: Parser = (poll, own) => ({
  children: poll.list('rankings').map((week) => linkTo('RankingWeek', own, week)),
});

export const parsePollWeek: Parser = (poll, own) => {
  const week = Number(own.ids.week?.slice(0, 4));
  const scope = { season_year: yearOf(own), poll_id: own.ids.id, season_type_id: own.ids.type, week };
  // ESPN gives rank 0 to a team that only received votes.
  const rows = [...poll.list('others'), ...poll.list('ranks')]
    .filter((entry) => realId(entry.at('team')))
    .map((entry) => ({
      ...scope,
      team_id: realId(entry.at('team')),
      poll_name: poll.text('name'),
      rank: entry.integer('current') || null,
      previous_rank: entry.integer('previous') || null,
      points: entry.number('points'),
      first_place_votes: entry.integer('firstPlaceVotes'),
      record: entry.text('record', 'summary'),
      published_at: poll.instant('date'),
    }));
  return {
    rows: { rankings: rows },
    replaces: { rankings: scope },
    needs: needsSeason(own, scope.season_year),
  };
};
