import { type JsonView, LEAGUES } from '@sluice/seasons/espn';
import type { Sport } from '@sluice/contracts';
import type { GroupSeason, GroupTeam, Row, TeamSeason } from '@sluice/seasons/tables';
import { realId, type RowsByTable } from './projection.js';

/** A conference game names its conference, which is all that a college summary knows of that season's membership. */
function conferenceRows(competition: JsonView, seasonYear: number, teams: Row<TeamSeason>[]): RowsByTable {
  const group = competition.at('groups');
  const id = realId(group);
  const name = group.text('name');
  if (!id || !name || !competition.flag('conferenceCompetition')) return {};
  const names: Row<GroupSeason> = {
    name,
    shortName: group.text('shortName'),
    abbreviation: group.text('abbreviation'),
  };
  return {
    group_seasons: [{ seasonYear, id, ...names, isConference: true }],
    group_teams: teams.map((team): Row<GroupTeam> => ({ seasonYear, groupId: id, teamId: team.id })),
  };
}

/** A summary's standings are today's, so they place a team only in the seasons since its league last moved one. */
function divisionRows(
  summary: JsonView,
  sport: Sport,
  seasonYear: number,
  teams: Row<TeamSeason>[],
): RowsByTable {
  const { alignment } = LEAGUES[sport];
  if (!alignment || seasonYear < alignment.since) return {};
  const groups: Row<GroupSeason>[] = [];
  const members: Row<GroupTeam>[] = [];
  for (const table of summary.list('standings', 'groups')) {
    const id = /\/group\/(\d{1,30})$/.exec(table.text('href') ?? '')?.[1];
    const name =
      table.text('divisionHeader') ?? table.text('header')?.replace(/^[\d-]+ | Standings$/g, '') ?? '';
    const conference = Object.entries(alignment.conferences).find(([, divisions]) =>
      divisions.test(name),
    )?.[0];
    if (!id || !conference) continue;
    // The standings give no id for a conference, so its name stands in until the core API gives one.
    groups.push(
      { seasonYear, id: conference, name: conference, isConference: true, parentId: null },
      { seasonYear, id, name, isConference: false, parentId: conference },
    );
    const listed = table.list('standings', 'entries').map((entry) => entry.key('id'));
    for (const team of teams)
      if (listed.includes(team.id!)) members.push({ seasonYear, groupId: id, teamId: team.id });
  }
  return { group_seasons: groups, group_teams: members };
}

/** What a summary says of its teams' conferences and divisions. */
export function groupRows(
  summary: JsonView,
  sport: Sport,
  seasonYear: number,
  teams: Row<TeamSeason>[],
): RowsByTable {
  if (LEAGUES[sport].alignment) return divisionRows(summary, sport, seasonYear, teams);
  return conferenceRows(summary.list('header', 'competitions')[0]!, seasonYear, teams);
}
