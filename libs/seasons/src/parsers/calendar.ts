import { addressIn, type JsonView, topGroups } from '@sluice/seasons/espn';
import type { Row, Season, SeasonType } from '@sluice/seasons/tables';
import { linkTo, needsSeason, type Parser, required, type RowsByTable, yearOf } from './projection.js';

const dates = (view: JsonView): Pick<Row<Season>, 'startDate' | 'endDate'> => ({
  startDate: view.instant('startDate'),
  endDate: view.instant('endDate'),
});

function seasonTypeRow(type: JsonView, year: number): Row<SeasonType> {
  return {
    seasonYear: year,
    id: required(type.key('id') ?? type.key('type'), 'id for a season type'),
    name: type.text('name'),
    abbreviation: type.text('abbreviation'),
    slug: type.text('slug'),
    ...dates(type),
  };
}

export const parseSeason: Parser = (season, own, { listsSeason }) => {
  const year = yearOf(own);
  const types = season.list('types', 'items').filter((type) => type.key('id') ?? type.key('type'));
  return {
    rows: {
      seasons: [{ year, displayName: season.text('displayName'), ...dates(season) }],
      season_types: types.map((type) => seasonTypeRow(type, year)),
    },
    childrenOfTierItem: [
      ...types.map((type) => linkTo('SeasonWeeks', own, type, 'weeks')),
      ...(listsSeason ? topGroups(own.sport, year) : []),
    ],
  };
};

export const parseSeasonType: Parser = (type, own) => ({
  rows: { season_types: [seasonTypeRow(type, yearOf(own))] },
  needs: needsSeason(own, yearOf(own)),
  children: [linkTo('SeasonWeeks', own, type, 'weeks')],
});

export const parseWeek: Parser = (week, own) => {
  const year = yearOf(own);
  const typeId = own.ids.type;
  const number = required(week.integer('number'), 'week number');
  const placeholders: RowsByTable = { seasons: [{ year }], season_types: [{ seasonYear: year, id: typeId }] };
  return {
    rows: {
      season_weeks: [
        { seasonYear: year, seasonTypeId: typeId, number, label: week.text('text'), ...dates(week) },
      ],
    },
    // The season embeds its types.
    needs: [{ address: addressIn(own.sport, `/seasons/${year}`), placeholders }],
  };
};
