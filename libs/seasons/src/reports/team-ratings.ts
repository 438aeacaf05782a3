import type { Sport } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { LEAGUES } from '@sluice/seasons/espn';
import { type Matchup, matchupsOf, type Rating, replaceRatings } from './team-rating-store.js';

/** The ridge penalty: each offence and each defence starts with this many average plays. */
const PRIOR_PLAYS = 50;
const PRECISION = 1e-6;
const MAX_SWEEPS = 1000;

/** A coefficient of the regression, with the matchups that it enters and its input in each. */
interface Term {
  value: number;
  penalty: number;
  entries: { index: number; input: number }[];
}

const rounded = (epa: number) => Math.round(epa * 1e4) / 1e4;

/** Moves a term to the value that best explains what the others leave unexplained. Returns how far. */
function improve(term: Term, matchups: Matchup[], unexplained: number[]): number {
  let pull = -term.penalty * term.value;
  let weight = term.penalty;
  for (const { index, input } of term.entries) {
    pull += input * unexplained[index]!;
    weight += input ** 2 * matchups[index]!.plays;
  }
  const step = pull / weight;
  term.value += step;
  for (const { index, input } of term.entries) unexplained[index]! -= step * input * matchups[index]!.plays;
  return Math.abs(step);
}

/** What all offences share, or all defences, belongs to the average. Single steps would take very long to move it there. */
function centre(terms: Term[], average: Term): void {
  const shared = terms.reduce((sum, { value }) => sum + value, 0) / terms.length;
  for (const term of terms) term.value -= shared;
  average.value += shared;
}

/** A ridge regression of each play's EPA on its offence, its defence and who is at home, by coordinate descent. */
export function rateTeams(matchups: Matchup[]): Rating[] {
  if (matchups.length === 0) return [];
  const newTerm = (penalty = PRIOR_PLAYS): Term => ({ value: 0, penalty, entries: [] });
  const average = newTerm(0);
  const homeField = newTerm();
  const ids = new Set(matchups.flatMap(({ offense, defense }) => [offense, defense]));
  const teams = new Map([...ids].map((id) => [id, { offense: newTerm(), defense: newTerm() }]));
  for (const [index, { offense, defense, home }] of matchups.entries()) {
    for (const term of [average, teams.get(offense)!.offense, teams.get(defense)!.defense])
      term.entries.push({ index, input: 1 });
    homeField.entries.push({ index, input: home });
  }
  const offenses = [...teams.values()].map(({ offense }) => offense);
  const defenses = [...teams.values()].map(({ defense }) => defense);
  const unexplained = matchups.map(({ epa }) => epa);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const steps = [average, homeField, ...offenses, ...defenses].map((term) =>
      improve(term, matchups, unexplained),
    );
    centre(offenses, average);
    centre(defenses, average);
    if (steps.every((step) => step < PRECISION)) break;
  }
  return [...teams].map(([teamId, { offense, defense }]) => ({
    teamId,
    games: Math.max(offense.entries.length, defense.entries.length),
    offense: rounded(average.value + offense.value),
    defense: rounded(average.value + defense.value),
    net: rounded(offense.value - defense.value),
  }));
}

/** Rates a football league's teams again, from all the plays that those seasons now have. */
export async function updateRatings(tx: Transaction, sport: Sport, seasonYears: number[]): Promise<void> {
  if (LEAGUES[sport].game !== 'football') return;
  for (const year of seasonYears)
    await replaceRatings(tx, sport, year, rateTeams(await matchupsOf(tx, sport, year)));
}
