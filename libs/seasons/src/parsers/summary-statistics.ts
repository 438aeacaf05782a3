import type { Sport } from '@sluice/contracts';
import type { JsonView } from '@sluice/seasons/espn';
import type { Row, TeamGameStatistic } from '@sluice/seasons/tables';
import { categoryStatistics } from './box-scores.js';

// A summary's box score shows statistics as text, some in pairs. They are stored under the core API's categories and names.

export type Statistic = Pick<Row<TeamGameStatistic>, 'category' | 'name' | 'value' | 'displayValue'>;

const words = (text: string) => text.split(' ');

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

const BASKETBALL_DEFENSIVE = words('blocks defensiveRebounds steals turnoverPoints');
const BASKETBALL_GENERAL = words(
  'minutes rebounds totalRebounds fouls plusMinus technicalFouls totalTechnicalFouls flagrantFouls largestLead',
);

/** In a baseball player's line these are the season's so far, and not the game's. */
const SEASON_TO_DATE = words('avg onBasePct slugAvg ERA');

function valueOf(text: string): number | null {
  const clock = /^(\d+):(\d\d)$/.exec(text);
  const value = clock ? 60 * Number(clock[1]) + Number(clock[2]) : Number(text.replaceAll(',', '') || NaN);
  return Number.isFinite(value) ? value : null;
}

/** "completions/passingAttempts" with "27/36" is two statistics. One shown as "--" is none. */
function split(key: string | null, shown: string | null, categoryOf: (name: string) => string): Statistic[] {
  const names = key?.split(/[-/.]/) ?? [];
  const pair = /^(-?\d+)[-/.](-?\d+)$/.exec(shown ?? '')?.slice(1);
  const texts = names.length > 1 ? (pair ?? []) : [shown ?? ''];
  return names
    .map((name, index): Statistic => ({
      category: categoryOf(name),
      name,
      value: valueOf(texts[index] ?? ''),
      displayValue: texts[index],
    }))
    .filter(({ name, value }) => name && value !== null);
}

const basketballCategory = (name: string) =>
  BASKETBALL_DEFENSIVE.includes(name)
    ? 'defensive'
    : BASKETBALL_GENERAL.includes(name)
      ? 'general'
      : 'offensive';

export function teamStatistics(sport: Sport, team: JsonView): Statistic[] {
  return team.list('statistics').flatMap((entry): Statistic[] => {
    const [name, shown] = [entry.key('name'), entry.text('displayValue')];
    if (sport === 'BaseballMlb') return categoryStatistics(entry);
    if (sport === 'BasketballNba') return split(name, shown, basketballCategory);
    const [category, names = name] = Object.hasOwn(FOOTBALL_TEAM, name ?? '')
      ? FOOTBALL_TEAM[name!]!
      : ['miscellaneous'];
    return split(names, shown, () => category);
  });
}

/** A player's line in one table of the box score, such as passing. */
export function playerStatistics(sport: Sport, table: JsonView, line: JsonView): Statistic[] {
  const title = table.key('name') ?? table.key('type') ?? 'general';
  const category = Object.hasOwn(CORE_CATEGORIES, title) ? CORE_CATEGORIES[title]! : title;
  const shown = line.list('stats');
  return table
    .list('keys')
    .flatMap((key, index) =>
      split(
        key.key(),
        shown[index]?.text() ?? null,
        sport === 'BasketballNba' ? basketballCategory : () => category,
      ),
    )
    .filter(({ name }) => sport !== 'BaseballMlb' || !SEASON_TO_DATE.includes(name!));
}
