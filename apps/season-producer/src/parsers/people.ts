import { type Address, isPlaceholderId, type JsonView } from '@sluice/seasons/espn';
import { needsSeason, needsTeam, type Parser, realId, required, type Row, yearOf } from './projection.js';

function athleteRow(athlete: JsonView, own: Address): Row {
  required(athlete.key('id'), 'id');
  return {
    id: own.ids.id,
    display_name: athlete.text('displayName') ?? athlete.text('fullName'),
    first_name: athlete.text('firstName'),
    last_name: athlete.text('lastName'),
    date_of_birth: athlete.instant('dateOfBirth')?.slice(0, 10) ?? null,
    birth_city: athlete.text('birthPlace', 'city'),
    birth_state: athlete.text('birthPlace', 'state'),
    birth_country: athlete.text('birthPlace', 'country'),
    as_of_season: own.seasonYear,
  };
}

export const parseAthlete: Parser = (athlete, own) =>
  isPlaceholderId(own.ids.id) ? {} : { rows: { athletes: [athleteRow(athlete, own)] } };

export const parseAthleteSeason: Parser = (athlete, own) => {
  if (isPlaceholderId(own.ids.id)) return {};
  const [year, teamId] = [yearOf(own), realId(athlete.at('team'))];
  const season = {
    season_year: year,
    athlete_id: own.ids.id,
    team_id: teamId,
    jersey: athlete.text('jersey'),
    position_id: athlete.key('position', 'id') ?? athlete.linkedId('position'),
    position: athlete.text('position', 'abbreviation'),
    height_inches: athlete.number('height'),
    weight_pounds: athlete.number('weight'),
    experience_years: athlete.integer('experience', 'years'),
    experience: athlete.text('experience', 'displayValue'),
    status: athlete.text('status', 'name'),
  };
  return {
    rows: { athletes: [athleteRow(athlete, own)], athlete_seasons: [season] },
    needs: [...needsSeason(own, year), ...needsTeam(own, year, teamId)],
  };
};

export const parseCoachSeason: Parser = (coach, own) => {
  const [year, teamId] = [yearOf(own), realId(coach.at('team'))];
  const names = { first_name: coach.text('firstName'), last_name: coach.text('lastName') };
  return {
    rows: { coach_seasons: [{ season_year: year, coach_id: own.ids.id, team_id: teamId, ...names }] },
    needs: [...needsSeason(own, year), ...needsTeam(own, year, teamId)],
  };
};
