import { SqlMigration } from '@sluice/platform/database';

/** Longest plays and largest leads, which have a mean and no total. */
const AN_EXTREME = '^long|^largest';
/** Rates and ratings, which have neither. */
const A_RATE =
  'Pct|Percent|^avg|Avg|Average|Per[A-Z]|Ratio|Rating|QBR|^(ERA|WHIP|OPS|BIPA|isolatedPower|innings)$|^(is|projected)[A-Z]|WARBR';

type Weights = Record<string, number>;
const OUTS: Weights = { fullInnings: 3, partInnings: 1 };

/** Each rate as the weighted counts above and below its line. They are of its own category, unless they name another. */
const RATES: Record<string, [above: Weights, below: Weights]> = {
  'passing.completionPct': [{ completions: 100 }, { passingAttempts: 1 }],
  'passing.yardsPerPassAttempt': [{ passingYards: 1 }, { passingAttempts: 1 }],
  'passing.netYardsPerPassAttempt': [{ netPassingYards: 1 }, { passingAttempts: 1, sacks: 1 }],
  'rushing.yardsPerRushAttempt': [{ rushingYards: 1 }, { rushingAttempts: 1 }],
  'receiving.yardsPerReception': [{ receivingYards: 1 }, { receptions: 1 }],
  'returning.yardsPerKickReturn': [{ kickReturnYards: 1 }, { kickReturns: 1 }],
  'returning.yardsPerPuntReturn': [{ puntReturnYards: 1 }, { puntReturns: 1 }],
  'kicking.fieldGoalPct': [{ fieldGoalsMade: 100 }, { fieldGoalAttempts: 1 }],
  'kicking.extraPointPct': [{ extraPointsMade: 100 }, { extraPointAttempts: 1 }],
  'punting.grossAvgPuntYards': [{ puntYards: 1 }, { punts: 1 }],
  'miscellaneous.thirdDownConvPct': [{ thirdDownConvs: 100 }, { thirdDownAttempts: 1 }],
  'miscellaneous.fourthDownConvPct': [{ fourthDownConvs: 100 }, { fourthDownAttempts: 1 }],
  'miscellaneous.yardsPerPlay': [{ 'passing.totalYards': 1 }, { 'passing.totalOffensivePlays': 1 }],
  'offensive.fieldGoalPct': [{ fieldGoalsMade: 100 }, { fieldGoalsAttempted: 1 }],
  'offensive.threePointFieldGoalPct': [
    { threePointFieldGoalsMade: 100 },
    { threePointFieldGoalsAttempted: 1 },
  ],
  'offensive.freeThrowPct': [{ freeThrowsMade: 100 }, { freeThrowsAttempted: 1 }],
  'batting.avg': [{ hits: 1 }, { atBats: 1 }],
  'batting.slugAvg': [{ totalBases: 1 }, { atBats: 1 }],
  'batting.onBasePct': [
    { hits: 1, walks: 1, hitByPitch: 1 },
    { atBats: 1, walks: 1, hitByPitch: 1, sacFlies: 1 },
  ],
  'pitching.ERA': [{ earnedRuns: 27 }, OUTS],
  'pitching.WHIP': [{ hits: 3, walks: 3 }, OUTS],
  'skating.powerPlayPct': [{ powerPlayGoals: 100 }, { powerPlayOpportunities: 1 }],
  'goaltending.savePct': [{ saves: 1 }, { shotsAgainst: 1 }],
};

/** A team's box score has no face-offs lost. */
const PLAYER_RATES: typeof RATES = {
  ...RATES,
  'skating.faceoffPercent': [{ faceoffsWon: 100 }, { faceoffsWon: 1, faceoffsLost: 1 }],
};

/** A row for each rate and count that it is made of, and one for the rate as each game gives it. */
function termsOf(rates: typeof RATES): string {
  const rows = Object.entries(rates).flatMap(([rate, [above, below]]) => {
    const [category, name] = rate.split('.');
    return Object.keys({ [rate]: 0, ...above, ...below }).map((part) => {
      const [partCategory, partName] = part.includes('.') ? part.split('.') : [category, part];
      return `('${category}', '${name}', '${partCategory}', '${partName}', ${above[part] ?? 'NULL'}, ${below[part] ?? 'NULL'})`;
    });
  });
  return `(VALUES ${rows.join(', ')}) term (category, name, part_category, part_name, above, below)`;
}

function totalsOf(table: string, key: string, rates: typeof RATES): string {
  const from = `${table} stat JOIN counted_games game ON (game.sport, game.id) = (stat.sport, stat.contest_id)`;
  const isRate = '(term.category, term.name) = (stat.category, stat.name)';
  return `(
    SELECT stat.sport, season_year, ${key}, category, name, count(*)::integer AS games,
           CASE WHEN name !~ '${A_RATE}|${AN_EXTREME}' THEN sum(value) END AS total, max(value) AS best,
           CASE WHEN name !~ '${A_RATE}' THEN avg(value) END AS per_game
    FROM ${from} WHERE category || '.' || name NOT IN (${Object.keys(rates)
      .map((rate) => `'${rate}'`)
      .join(', ')})
    GROUP BY stat.sport, season_year, ${key}, category, name
    UNION ALL
    SELECT stat.sport, season_year, ${key}, term.category COLLATE "C", term.name COLLATE "C", count(*) FILTER (WHERE ${isRate})::integer,
           NULL, max(value) FILTER (WHERE ${isRate}), sum(value * above) / nullif(sum(value * below), 0)
    FROM ${from} JOIN ${termsOf(rates)} ON (part_category, part_name) = (stat.category, stat.name)
    GROUP BY stat.sport, season_year, ${key}, term.category, term.name HAVING bool_or(${isRate})) totals
    LEFT JOIN team_seasons team ON (team.sport, team.season_year, team.id) = (totals.sport, totals.season_year, team_id)`;
}

/** A season's rate comes from the season's counts, and not from the mean of its games' rates. */
export class SeasonRatesMigration extends SqlMigration {
  readonly name = 'SeasonRates1800000061200';

  protected readonly script = `
    CREATE OR REPLACE VIEW team_season_statistics AS
    SELECT totals.sport, totals.season_year, team_id, team.display_name AS team, category, totals.name, games, total, best, per_game
    FROM ${totalsOf('team_game_statistics', 'team_id', RATES)};

    CREATE OR REPLACE VIEW player_season_statistics AS
    SELECT totals.sport, totals.season_year, athlete_id, athletes.display_name AS athlete, team_id, team.display_name AS team,
           category, totals.name, games, total, best, per_game
    FROM ${totalsOf('player_game_statistics', 'athlete_id, team_id', PLAYER_RATES)}
    LEFT JOIN athletes ON (athletes.sport, athletes.id) = (totals.sport, athlete_id);`;
}
