import { type Address, addressIn } from '@sluice/seasons/espn';
import type { GroupSeason, GroupTeam, Ranking, Row } from '@sluice/seasons/tables';
import { linkTo, needsSeason, type Parser, realId, required, yearOf } from './projection.js';

/** A group appears under every season type. Reading each under the regular season's fetches it once. */
function inRegularSeason(link: Address | undefined): Address | undefined {
  return link && addressIn(link.sport, link.path.replace(/\/types\/\d+\//, '/types/2/'));
}

export const parseGroup: Parser = (group, own) => {
  const year = yearOf(own);
  const row: Row<GroupSeason> = {
    seasonYear: year,
    id: own.ids.id,
    name: required(group.text('name'), 'name'),
    shortName: group.text('shortName'),
    abbreviation: group.text('abbreviation'),
    isConference: group.flag('isConference'),
    parentId: realId(group.at('parent')),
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
  const scope = { seasonYear: yearOf(own), groupId: own.ids.id };
  const ids = teams.list('items').flatMap((team) => realId(team) ?? []);
  return {
    rows: { group_teams: ids.map((id): Row<GroupTeam> => ({ ...scope, teamId: id })) },
    replaces: { group_teams: scope },
    needs: needsSeason(own, scope.seasonYear),
  };
};

export const parsePoll: Parser = (poll, own) => ({
  children: poll.list('rankings').map((week) => linkTo('RankingWeek', own, week)),
});

export const parsePollWeek: Parser = (poll, own) => {
  const week = Number(own.ids.week?.slice(0, 4));
  const scope = { seasonYear: yearOf(own), pollId: own.ids.id, seasonTypeId: own.ids.type, week };
  // ESPN gives rank 0 to a team that only received votes.
  const rows = [...poll.list('others'), ...poll.list('ranks')]
    .filter((entry) => realId(entry.at('team')))
    .map((entry): Row<Ranking> => ({
      ...scope,
      teamId: realId(entry.at('team')),
      pollName: poll.text('name'),
      rank: entry.integer('current') || null,
      previousRank: entry.integer('previous') || null,
      points: entry.number('points'),
      firstPlaceVotes: entry.integer('firstPlaceVotes'),
      record: entry.text('record', 'summary'),
      publishedAt: poll.instant('date'),
    }));
  return {
    rows: { rankings: rows },
    replaces: { rankings: scope },
    needs: needsSeason(own, scope.seasonYear),
  };
};
