import { found } from '../gaps.js';
import { findAthlete, type Person, teamAthleteId } from '../model/people.js';
import { type Context, slugOf } from './context.js';

const CLASSES = [
  ['Freshman', 'FR'],
  ['Sophomore', 'SO'],
  ['Junior', 'JR'],
  ['Senior', 'SR'],
] as const;
const ACTIVE = { id: '1', name: 'Active', type: 'active', abbreviation: 'Active' };
const INACTIVE = { id: '2', name: 'Inactive', type: 'inactive', abbreviation: 'Inactive' };

/** Positions count from 1; 0 is "unknown". */
export function positionOf({ world }: Context, athleteId: string): number {
  if (athleteId.startsWith('-')) return 0;
  return 1 + (Math.floor(Number(athleteId) / world.teams.length) % world.league.rules.positions.length);
}

export function jerseyOf(athleteId: string): string {
  return String(1 + (Math.abs(Number(athleteId)) % 97));
}

export function positionDocument(context: Context, id: number): object {
  const [abbreviation, name] = id ? found(context.world.league.rules.positions[id - 1]) : ['-', 'Unknown'];
  return {
    ...context.link(`/positions/${id}`),
    id: String(id),
    name,
    displayName: name,
    abbreviation,
    leaf: id > 0,
  };
}

function teamAsAthlete(context: Context, id: string): object {
  found(context.world.teams.find((team) => teamAthleteId(team) === id));
  return {
    firstName: '',
    lastName: 'Team',
    fullName: ' Team',
    displayName: ' Team',
    shortName: 'Team',
    birthPlace: {},
    slug: 'team',
    linked: false,
    active: false,
    status: INACTIVE,
  };
}

function athleteDetails(context: Context, { id, team, firstName, lastName }: Person): object {
  const random = context.world.random('athlete', id);
  const weight = random.between(170, 320);
  const height = random.between(68, 80);
  const years = random.between(1, 4);
  const [displayValue, abbreviation] = CLASSES[years - 1]!;
  const fullName = `${firstName} ${lastName}`;
  return {
    firstName,
    lastName,
    fullName,
    displayName: fullName,
    shortName: `${firstName[0]}. ${lastName}`,
    weight,
    displayWeight: `${weight} lbs`,
    height,
    displayHeight: `${Math.floor(height / 12)}' ${height % 12}"`,
    birthPlace: { city: team.location, state: team.venue?.state, country: 'USA' },
    slug: slugOf(fullName),
    jersey: jerseyOf(id),
    linked: true,
    team: context.seasonLink(`/teams/${team.id}`),
    teams: [context.seasonLink(`/teams/${team.id}`)],
    experience: context.world.league.isCollege ? { years, displayValue, abbreviation } : { years },
    active: true,
    status: ACTIVE,
  };
}

/** Answers for anyone the league has known, whether or not they played that year. */
export function athleteDocument(context: Context, path: string, id: string): object {
  context.gaps.enforce('athlete', id);
  return {
    ...context.link(path),
    id,
    uid: context.uid(`a:${id}`),
    type: context.world.league.rules.name,
    ...(id.startsWith('-')
      ? teamAsAthlete(context, id)
      : athleteDetails(context, found(findAthlete(context.world, id)))),
    position: positionDocument(context, positionOf(context, id)),
    injuries: [],
    notes: context.link(`${path}/notes`),
    eventLog: context.link(`${path}/eventlog`),
  };
}

export function coachDocument(context: Context, { id, firstName, lastName }: Person): object {
  return { ...context.link(`/coaches/${id}`), id, uid: context.uid(`co:${id}`), firstName, lastName };
}

export function coachSeasonDocument(context: Context, coach: Person): object {
  const team = context.seasonLink(`/teams/${coach.team.id}`);
  return {
    ...coachDocument(context, coach),
    ...context.seasonLink(`/coaches/${coach.id}`),
    person: context.link(`/coaches/${coach.id}`),
    // Many a coach's document names no team.
    ...(coach.team.index % 2 === 0 && {
      team,
      records: [{ team, record: context.seasonLink(`/types/2/coaches/${coach.id}/record`) }],
    }),
  };
}
