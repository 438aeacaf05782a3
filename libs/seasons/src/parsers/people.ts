import { type Address, isPlaceholderId, type JsonView } from '@sluice/seasons/espn';
import type { Athlete, AthleteSeason, CoachSeason, Row } from '@sluice/seasons/tables';
import { needsSeason, needsTeam, type Parser, realId, required, yearOf } from './projection.js';

function athleteRow(athlete: JsonView, own: Address): Row<Athlete> {
  required(athlete.key('id'), 'id');
  return {
    id: own.ids.id,
    displayName: athlete.text('displayName') ?? athlete.text('fullName'),
    firstName: athlete.text('firstName'),
    lastName: athlete.text('lastName'),
    dateOfBirth: athlete.instant('dateOfBirth')?.slice(0, 10) ?? null,
    birthCity: athlete.text('birthPlace', 'city'),
    birthState: athlete.text('birthPlace', 'state'),
    birthCountry: athlete.text('birthPlace', 'country'),
    asOfSeason: own.seasonYear,
  };
}

export const parseAthlete: Parser = (athlete, own) =>
  isPlaceholderId(own.ids.id) ? {} : { rows: { athletes: [athleteRow(athlete, own)] } };

export const parseAthleteSeason: Parser = (athlete, own) => {
  if (isPlaceholderId(own.ids.id)) return {};
  const year = yearOf(own);
  const teamId = realId(athlete.at('team'));
  const season: Row<AthleteSeason> = {
    seasonYear: year,
    athleteId: own.ids.id,
    teamId,
    jersey: athlete.text('jersey'),
    positionId: athlete.key('position', 'id') ?? athlete.linkedId('position'),
    position: athlete.text('position', 'abbreviation'),
    heightInches: athlete.number('height'),
    weightPounds: athlete.number('weight'),
    experienceYears: athlete.integer('experience', 'years'),
    experience: athlete.text('experience', 'displayValue'),
    status: athlete.text('status', 'name'),
  };
  return {
    rows: { athletes: [athleteRow(athlete, own)], athlete_seasons: [season] },
    needs: [...needsSeason(own, year), ...needsTeam(own, year, teamId)],
  };
};

export const parseCoachSeason: Parser = (coach, own, { teamsOfCoaches }) => {
  // Many a coach's document names no team.
  const year = yearOf(own);
  const teamId = realId(coach.at('team')) ?? teamsOfCoaches?.get(own.uri) ?? null;
  const names: Row<CoachSeason> = { firstName: coach.text('firstName'), lastName: coach.text('lastName') };
  return {
    rows: { coach_seasons: [{ seasonYear: year, coachId: own.ids.id, teamId, ...names }] },
    needs: [...needsSeason(own, year), ...needsTeam(own, year, teamId)],
  };
};
