import { FIRST_YEAR, LAST_YEAR } from './calendar.js';
import { personName } from './names.js';
import type { Team, World } from './world.js';

// An id encodes its team and its place in that team's line of people, so nobody needs to be stored.
const FIRST_ATHLETE_ID = 20_000_000;
const FIRST_WALK_ON_ID = 10_000_000;
const FIRST_COACH_ID = 30_000_000;
const YEARS_ON_ROSTER = 4;
const YEARS_AS_COACH = 2;
const LISTED_YEARS = { from: 2004, count: 24 };

export interface Person {
  id: string;
  team: Team;
  firstName: string;
  lastName: string;
}

function recruitsPerYear({ size }: World): number {
  return Math.max(1, Math.ceil(size.athletes / size.teams / YEARS_ON_ROSTER));
}

function personId(world: World, firstId: number, team: Team, serial: number): string {
  return String(firstId + serial * world.teams.length + team.index);
}

function person(world: World, firstId: number, id: string, serials: number): Person | undefined {
  const offset = Number(id) - firstId;
  if (!(offset >= 0 && offset < serials * world.teams.length)) return undefined;
  return { id, team: world.teams[offset % world.teams.length]!, ...personName(world.random('name', id)) };
}

/** A quarter of a roster is new each year, so neighbouring seasons share athletes. */
export function teamRoster(world: World, team: Team, year: number): string[] {
  const first = (year - FIRST_YEAR) * recruitsPerYear(world);
  return Array.from({ length: team.rosterSize }, (_, k) =>
    personId(world, FIRST_ATHLETE_ID, team, first + k),
  );
}

/** The team's roster, and a walk-on whom only game rosters name. */
export function gameRoster(world: World, team: Team, year: number): string[] {
  return [...teamRoster(world, team, year), personId(world, FIRST_WALK_ON_ID, team, year - FIRST_YEAR)];
}

/** The negative id that stands for the team itself among its athletes. */
export function teamAthleteId(team: Team): string {
  return `-${team.id}0`;
}

export function findAthlete(world: World, id: string): Person | undefined {
  const years = LAST_YEAR - FIRST_YEAR + 1;
  return (
    person(world, FIRST_WALK_ON_ID, id, years) ??
    person(world, FIRST_ATHLETE_ID, id, (years + YEARS_ON_ROSTER) * recruitsPerYear(world))
  );
}

/** What `S/athletes` lists for every year: the people of 24 seasons. */
export function everyAthlete(world: World): { count: number; idAt(index: number): string } {
  const perYear = recruitsPerYear(world) * world.teams.length;
  const first = FIRST_ATHLETE_ID + (LISTED_YEARS.from - FIRST_YEAR) * perYear;
  return { count: LISTED_YEARS.count * perYear, idAt: (index) => String(first + index) };
}

export function coachIds(world: World, team: Team, year: number): string[] {
  if (!team.hasFranchise) return [];
  return [personId(world, FIRST_COACH_ID, team, Math.floor((year - FIRST_YEAR) / YEARS_AS_COACH))];
}

export function findCoach(world: World, id: string): Person | undefined {
  return person(world, FIRST_COACH_ID, id, (LAST_YEAR - FIRST_YEAR + 1) / YEARS_AS_COACH);
}
