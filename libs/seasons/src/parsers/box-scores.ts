import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import type {
  LineScore,
  RosterEntry,
  Row,
  RowOf,
  SeasonTableName,
  TeamGameStatistic,
} from '@sluice/seasons/tables';
import { isRealId, linkTo, needsContest, type Parser, type Projection, required } from './projection.js';

/** The rows that one side's document gives a table, in place of any that it gave before. */
function ofSide<Table extends SeasonTableName>(
  own: Address,
  table: Table,
  rows: RowOf<Table>[],
  narrower: RowOf<Table> = {},
): Projection {
  const scope = { contestId: own.ids.event, teamId: own.ids.team, ...narrower };
  return {
    rows: { [table]: rows.map((row) => Object.assign(row, scope)) },
    replaces: { [table]: scope },
    needs: needsContest(own),
  };
}

export function categoryStatistics(group: JsonView): Row<TeamGameStatistic>[] {
  const category = group.key('name') ?? '';
  return group.list('stats').flatMap((stat): Row<TeamGameStatistic>[] => {
    const name = stat.key('name');
    return name
      ? [{ category, name, value: stat.number('value'), displayValue: stat.text('displayValue') }]
      : [];
  });
}

const statisticRows = (document: JsonView) =>
  document.list('splits', 'categories').flatMap(categoryStatistics);

export const parseLineScores: Parser = (lines, own) => {
  const rows = lines
    .list('items')
    .filter((line) => line.at('value').exists)
    .map((line, index): Row<LineScore> => ({
      period: line.integer('period') ?? index + 1,
      score: line.integer('value'),
    }));
  return ofSide(own, 'line_scores', rows);
};

export const parseTeamStatistics: Parser = (statistics, own) =>
  ofSide(own, 'team_game_statistics', statisticRows(statistics));

export const parsePlayerStatistics: Parser = (statistics, own) =>
  ofSide(own, 'player_game_statistics', statisticRows(statistics), {
    athleteId: required(own.ids.athlete, 'athlete'),
  });

export const parseRoster: Parser = (roster, own, { follows }) => {
  const people = roster
    .list('entries')
    .map((entry) => ({ entry, id: entry.linkedId('athlete') ?? entry.key('playerId') }))
    .filter(({ id }) => isRealId(id));
  const rows = people.map(({ entry, id }): Row<RosterEntry> => ({
    athleteId: id,
    displayName: entry.text('displayName'),
    jersey: entry.text('jersey'),
    positionId: entry.linkedId('position'),
    isStarter: entry.flag('starter'),
    didNotPlay: entry.flag('didNotPlay'),
  }));
  const year = roster.link('team')?.seasonYear;
  const children = people.flatMap(({ entry, id }) => [
    year
      ? addressIn(own.sport, `/seasons/${year}/athletes/${id}`)
      : linkTo('AthleteSeason', own, entry, 'athlete'),
    follows('PlayerGameStatistics') ? linkTo('PlayerGameStatistics', own, entry, 'statistics') : undefined,
  ]);
  return { ...ofSide(own, 'roster_entries', rows), children };
};
