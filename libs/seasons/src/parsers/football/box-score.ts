import type { JsonView } from '@sluice/seasons/espn';
import { lineStatistics, split, type Statistic, titleOf } from '../summary-statistics.js';

const CORE_CATEGORIES: Record<string, string> = {
  fumbles: 'general',
  interceptions: 'defensiveInterceptions',
  kickReturns: 'returning',
  puntReturns: 'returning',
};

/** A football team's statistics come with no category. Any that is not here is `miscellaneous`, under its own name. */
const FOOTBALL_TEAM: Record<string, [category: string, names?: string]> = {
  thirdDownEff: ['miscellaneous', 'thirdDownConvs-thirdDownAttempts'],
  fourthDownEff: ['miscellaneous', 'fourthDownConvs-fourthDownAttempts'],
  totalPenaltiesYards: ['miscellaneous', 'totalPenalties-totalPenaltyYards'],
  redZoneAttempts: ['miscellaneous', 'redzoneTouchdowns-redzoneAttempts'],
  turnovers: ['miscellaneous', 'totalGiveaways'],
  possessionTime: ['miscellaneous', 'possessionTimeSeconds'],
  completionAttempts: ['passing', 'completions-passingAttempts'],
  sacksYardsLost: ['passing', 'sacks-sackYardsLost'],
  yardsPerPass: ['passing', 'netYardsPerPassAttempt'],
  netPassingYards: ['passing'],
  totalYards: ['passing'],
  totalOffensivePlays: ['passing'],
  interceptions: ['passing'],
  rushingYards: ['rushing'],
  rushingAttempts: ['rushing'],
  yardsPerRushAttempt: ['rushing'],
  fumblesLost: ['general'],
  defensiveTouchdowns: ['defensive'],
};

export function teamStatistics(entry: JsonView): Statistic[] {
  const name = entry.key('name') ?? '';
  const [category, names = name] = Object.hasOwn(FOOTBALL_TEAM, name)
    ? FOOTBALL_TEAM[name]!
    : ['miscellaneous'];
  return split(names, entry.text('displayValue'), () => category);
}

export function playerStatistics(table: JsonView, line: JsonView): Statistic[] {
  const title = titleOf(table);
  const category = Object.hasOwn(CORE_CATEGORIES, title) ? CORE_CATEGORIES[title]! : title;
  return lineStatistics(table, line, () => category);
}
