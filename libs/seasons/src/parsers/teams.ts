import { addressIn, isPlaceholderId, type JsonView } from '@sluice/seasons/espn';
import type { Franchise, Row, TeamSeason } from '@sluice/seasons/tables';
import {
  needsSeason,
  needsVenue,
  type Parser,
  realId,
  required,
  venueColumns,
  yearOf,
} from './projection.js';

function identityColumns(team: JsonView): Row<Franchise> {
  return {
    displayName: required(
      team.text('displayName') ?? team.text('name') ?? team.text('location') ?? team.key('id'),
      'name',
    ),
    location: team.text('location'),
    name: team.text('name'),
    abbreviation: team.text('abbreviation'),
    slug: team.text('slug'),
    color: team.text('color'),
    isActive: team.flag('isActive'),
    venueId: realId(team.at('venue')),
  };
}

export const parseVenue: Parser = (venue, own) => {
  required(venue.key('id'), 'id');
  return { rows: { venues: [{ id: own.ids.id, ...venueColumns(venue) }] } };
};

// Its `team` link leads to the current season, so it is never followed.
export const parseFranchise: Parser = (franchise, own) => ({
  rows: { franchises: [{ id: own.ids.id, ...identityColumns(franchise) }] },
  needs: needsVenue(own, franchise.at('venue')),
});

export const parseTeamSeason: Parser = (team, own) => {
  if (isPlaceholderId(own.ids.id)) return {};
  const year = yearOf(own);
  const franchiseId = realId(team.at('franchise'));
  const row: Row<TeamSeason> = {
    seasonYear: year,
    id: own.ids.id,
    ...identityColumns(team),
    isAllStar: team.flag('isAllStar'),
    franchiseId,
    groupId: realId(team.at('groups')),
  };
  const franchise = {
    address: addressIn(own.sport, `/franchises/${franchiseId}`),
    placeholders: { franchises: [{ id: franchiseId }] },
  };
  return {
    rows: { team_seasons: [row] },
    needs: [
      ...needsSeason(own, year),
      ...needsVenue(own, team.at('venue')),
      ...(franchiseId ? [franchise] : []),
    ],
    // The path answers even when a finished season's team has no link to it.
    childrenOfTierItem: [addressIn(own.sport, `${own.path}/events`)],
  };
};
