import { POSTSEASON, REGULAR_SEASON, type SeasonType, type Week } from '../model/calendar.js';
import type { Poll } from '../model/season.js';
import type { Group, Team } from '../model/world.js';
import { type Context, espnDate, type Link, slugOf, wholeCollection } from './context.js';

export function leagueDocument(context: Context): object {
  const { id, uid, name, slug } = context.world.league;
  return {
    ...context.link(''),
    id,
    uid,
    name,
    displayName: name,
    slug,
    isTournament: false,
    season: seasonDocument(context),
    franchises: context.link('/franchises'),
    teams: context.seasonLink('/teams'),
  };
}

export function seasonDocument(context: Context): object {
  const { year, types, nowMs } = context.season;
  const playing = types.slice(0, POSTSEASON);
  const current = playing.find((type) => nowMs <= type.endMs) ?? playing.at(-1)!;
  return {
    ...context.seasonLink(),
    year,
    startDate: espnDate(types[0]!.startMs),
    endDate: espnDate(playing.at(-1)!.endMs),
    displayName: seasonName(context),
    type: seasonTypeDocument(context, current),
    types: {
      ...context.seasonLink('/types'),
      ...wholeCollection(types.map((type) => seasonTypeDocument(context, type))),
    },
    rankings: context.seasonLink('/rankings'),
    athletes: context.seasonLink('/athletes'),
    awards: context.seasonLink('/awards'),
    futures: context.seasonLink('/futures'),
  };
}

function seasonName({ season, world }: Context): string {
  const { year } = season;
  return world.league.opening.yearOffset ? `${year - 1}-${String(year).slice(2)}` : String(year);
}

export function seasonTypeDocument(context: Context, type: SeasonType): object {
  const path = `/types/${type.id}`;
  return {
    ...context.seasonLink(path),
    id: String(type.id),
    type: type.id,
    name: type.name,
    abbreviation: type.abbreviation,
    year: context.season.year,
    startDate: espnDate(type.startMs),
    endDate: espnDate(type.endMs),
    hasGroups: false,
    hasStandings: type.id === REGULAR_SEASON || type.id === POSTSEASON,
    hasLegs: false,
    groups: context.seasonLink(`${path}/groups`),
    weeks: context.seasonLink(`${path}/weeks`),
    slug: type.slug,
  };
}

export function weekDocument(context: Context, type: SeasonType, week: Week): object {
  const path = `/types/${type.id}/weeks/${week.number}`;
  return {
    ...context.seasonLink(path),
    number: week.number,
    startDate: espnDate(week.startMs),
    endDate: espnDate(week.endMs),
    text: `Week ${week.number}`,
    rankings: context.seasonLink(`${path}/rankings`),
  };
}

export function groupLink(context: Context, typeId: number, group: Group, suffix = ''): Link {
  return context.seasonLink(`/types/${typeId}/groups/${group.id}${suffix}`);
}

export function groupDocument(context: Context, type: SeasonType, group: Group): object {
  const shortName = group.name.replace(' Conference', '');
  return {
    ...groupLink(context, type.id, group),
    uid: context.uid(`g:${group.id}`),
    id: group.id,
    name: group.name,
    abbreviation: group.isConference ? slugOf(shortName) : undefined,
    shortName,
    midsizeName: shortName,
    season: context.seasonLink(),
    children: group.isConference ? undefined : groupLink(context, type.id, group, '/children'),
    parent: group.parent && groupLink(context, type.id, group.parent),
    standings: groupLink(context, type.id, group, '/standings'),
    isConference: group.isConference,
    slug: slugOf(shortName),
    teams: groupLink(context, type.id, group, '/teams'),
  };
}

export function pollWeekLink(context: Context, poll: Poll, week: Week): Link {
  return context.seasonLink(`/types/${REGULAR_SEASON}/weeks/${week.number}/rankings/${poll.id}`);
}

export function pollDocument(context: Context, poll: Poll): object {
  return {
    ...context.seasonLink(`/rankings/${poll.id}`),
    ...poll,
    shortName: poll.name,
    rankings: context.season.pollWeeks().map((week) => pollWeekLink(context, poll, week)),
  };
}

export function pollWeekDocument(context: Context, poll: Poll, week: Week): object {
  const { season } = context;
  const { ranked, others } = season.ranking(poll, week.number);
  const before = week.number > 1 ? season.ranking(poll, week.number - 1).ranked : [];
  const date = espnDate(week.startMs);
  const entry = (team: Team) => {
    const current = ranked.indexOf(team) + 1;
    const previous = before.indexOf(team) + 1;
    const rise = current && previous ? previous - current : 0;
    return {
      current,
      previous,
      points: current ? 60 * (26 - current) : 5,
      firstPlaceVotes: current === 1 ? 60 : 0,
      trend: rise > 0 ? `+${rise}` : String(rise || '-'),
      record: { summary: '0-0', stats: [] },
      team: context.seasonLink(`/teams/${team.id}`),
      date,
      lastUpdated: date,
    };
  };
  const label = `Week ${week.number}`;
  return {
    ...pollWeekLink(context, poll, week),
    ...poll,
    shortName: poll.name,
    occurrence: {
      number: week.number,
      type: 'week',
      last: false,
      value: String(week.number),
      displayValue: label,
    },
    date,
    headline: `${season.year} NCAA Football Rankings - ${poll.name} ${label}`,
    shortHeadline: `${season.year} ${poll.name}: ${label}`,
    season: seasonDocument(context),
    lastUpdated: date,
    ranks: ranked.map(entry),
    others: others.map(entry),
    droppedOut: before.filter((team) => !ranked.includes(team)).map(entry),
    availability: {},
  };
}
