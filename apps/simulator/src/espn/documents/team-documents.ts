import { POSTSEASON, REGULAR_SEASON, type SeasonType } from '../model/calendar.js';
import { score } from '../model/play-by-play.js';
import { statistics } from '../model/statistics.js';
import { type Team, UNDECIDED_TEAM, type Venue } from '../model/world.js';
import { type Context, slugOf } from './context.js';
import { groupLink } from './season-documents.js';
import { splits } from './statistic-documents.js';

export function venueDocument(context: Context, venue: Venue): object {
  const href = `https://a.espncdn.com/i/venues/${context.world.league.slug}/day/${venue.id}.jpg`;
  return {
    ...context.link(`/venues/${venue.id}`),
    id: venue.id,
    fullName: venue.name,
    address: { city: venue.city, state: venue.state, zipCode: `0${venue.id.slice(-4)}`, country: 'USA' },
    grass: venue.isGrass,
    indoor: venue.isIndoor,
    images: [{ href, width: 2000, height: 1125, alt: '', rel: ['full', 'day'] }],
  };
}

function identity(context: Context, team: Team): object {
  const href = `https://a.espncdn.com/i/teamlogos/${context.world.league.slug}/500/${team.id}.png`;
  return {
    id: team.id,
    slug: slugOf(team.displayName),
    location: team.location,
    name: team.name,
    nickname: team.location,
    abbreviation: team.abbreviation,
    displayName: team.displayName,
    shortDisplayName: team.location,
    color: context.world.random('color', team.id).between(0x100000, 0xffffff).toString(16),
    isActive: team !== UNDECIDED_TEAM,
    logos: [{ href, width: 500, height: 500, alt: '', rel: ['full', 'default'] }],
  };
}

export function franchiseDocument(context: Context, team: Team): object {
  return {
    ...context.link(`/franchises/${team.id}`),
    uid: context.uid(`f:${team.id}`),
    ...identity(context, team),
    venue: team.venue && venueDocument(context, team.venue),
    team: context.link(`/seasons/${context.season.currentYear}/teams/${team.id}`),
    awards: context.link(`/franchises/${team.id}/awards`),
  };
}

export function teamSeasonDocument(context: Context, team: Team): object {
  const path = `/teams/${team.id}`;
  const own = {
    ...context.seasonLink(path),
    uid: context.uid(`t:${team.id}`),
    ...identity(context, team),
    isAllStar: team.division === 'allStar',
  };
  if (team === UNDECIDED_TEAM) return own;

  const typeId = team.index % 2 ? POSTSEASON : REGULAR_SEASON;
  const isOver = context.season.nowMs > context.season.types[POSTSEASON - 1]!.endMs;
  // A baseball team leaves its venue to its franchise.
  const venue = context.world.league.rules.name === 'baseball' ? undefined : team.venue;
  return {
    ...own,
    record: context.seasonLink(`/types/${typeId}${path}/record`),
    statistics: context.seasonLink(`/types/${typeId}${path}/statistics`),
    athletes: isOver && team.index % 3 === 2 ? undefined : context.seasonLink(`${path}/athletes`),
    venue: venue && venueDocument(context, venue),
    groups: team.group && groupLink(context, typeId, team.group),
    ranks: context.seasonLink(`${path}/ranks`),
    injuries: context.link(`${path}/injuries`),
    awards: context.seasonLink(`${path}/awards`),
    franchise: team.hasFranchise ? context.leakyLink(`/franchises/${team.id}`, team.index) : undefined,
    events: context.gaps.isLinked('schedule', team.id) ? context.seasonLink(`${path}/events`) : undefined,
    coaches: context.seasonLink(`${path}/coaches`),
  };
}

export function recordDocument(context: Context, type: SeasonType, team: Team): object {
  const { season } = context;
  const games = season
    .gamesOf(team)
    .filter((game) => game.seasonType <= type.id && season.stateOf(game) === 'final');
  const wins = games.filter((game) => {
    const played = season.possessionsOf(game);
    return score(played, 'home') > score(played, 'away') === (game.home === team);
  }).length;
  const totals = { wins, losses: games.length - wins };
  const summary = `${totals.wins}-${totals.losses}`;
  return {
    ...context.seasonLink(`/types/${type.id}/teams/${team.id}/records/0`),
    id: '0',
    name: 'overall',
    displayName: 'Overall',
    type: 'total',
    summary,
    displayValue: summary,
    value: games.length ? wins / games.length : 0,
    stats: Object.entries(totals).map(([name, value]) => ({
      name,
      type: name,
      value,
      displayValue: `${value}`,
    })),
  };
}

export function teamSeasonStatisticsDocument(context: Context, type: SeasonType, team: Team): object {
  const { world, seasonPath } = context;
  return {
    ...context.seasonLink(`/types/${type.id}/teams/${team.id}/statistics/0`),
    season: context.seasonLink(),
    team: context.seasonLink(`/teams/${team.id}`),
    splits: splits('Season', statistics(world, world.size.statisticsPerTeam, seasonPath, team.id)),
    seasonType: context.seasonLink(`/types/${type.id}`),
  };
}
