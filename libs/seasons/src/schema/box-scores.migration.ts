import { SqlMigration } from '@sluice/platform/database';
import { type BoxScoreColumns, boxScoreViews, percent, ratio } from './box-score-views.js';

const FOOTBALL_PLAYER: BoxScoreColumns = {
  counts: {
    passing: `completions passingAttempts passingYards passingTouchdowns interceptions:interceptions_thrown
      sacks:sacks_taken sackYardsLost`,
    rushing: 'rushingAttempts rushingYards rushingTouchdowns longRushing',
    receiving: 'receptions receivingTargets receivingYards receivingTouchdowns longReception',
    general: 'fumbles fumblesLost fumblesRecovered',
    defensive:
      'totalTackles soloTackles sacks tacklesForLoss passesDefended QBHits:qb_hits defensiveTouchdowns',
    defensiveInterceptions: 'interceptions interceptionYards interceptionTouchdowns',
    returning: `kickReturns kickReturnYards kickReturnTouchdowns longKickReturn
      puntReturns puntReturnYards puntReturnTouchdowns longPuntReturn`,
    kicking:
      'fieldGoalsMade fieldGoalAttempts longFieldGoalMade extraPointsMade extraPointAttempts totalKickingPoints',
    punting: 'punts puntYards touchbacks puntsInside20:punts_inside_20 longPunt',
  },
  rates: {
    completion_pct: percent('completions', 'passing_attempts'),
    yards_per_pass_attempt: ratio('passing_yards', 'passing_attempts'),
    yards_per_rush_attempt: ratio('rushing_yards', 'rushing_attempts'),
    yards_per_reception: ratio('receiving_yards', 'receptions'),
    yards_per_kick_return: ratio('kick_return_yards', 'kick_returns'),
    yards_per_punt_return: ratio('punt_return_yards', 'punt_returns'),
    field_goal_pct: percent('field_goals_made', 'field_goal_attempts'),
    yards_per_punt: ratio('punt_yards', 'punts'),
  },
};

const FOOTBALL_TEAM: BoxScoreColumns = {
  counts: {
    passing: `totalYards totalOffensivePlays completions passingAttempts netPassingYards interceptions:interceptions_thrown
      sacks:sacks_taken sackYardsLost`,
    rushing: 'rushingAttempts rushingYards',
    general: 'fumblesLost',
    defensive: 'defensiveTouchdowns',
    miscellaneous: `firstDowns firstDownsPassing firstDownsRushing firstDownsPenalty thirdDownConvs thirdDownAttempts
      fourthDownConvs fourthDownAttempts redzoneTouchdowns redzoneAttempts totalDrives totalPenalties totalPenaltyYards
      totalGiveaways:turnovers possessionTimeSeconds`,
  },
  rates: {
    completion_pct: percent('completions', 'passing_attempts'),
    net_yards_per_pass_attempt: ratio('net_passing_yards', 'passing_attempts + coalesce(sacks_taken, 0)'),
    yards_per_rush_attempt: ratio('rushing_yards', 'rushing_attempts'),
    third_down_pct: percent('third_down_convs', 'third_down_attempts'),
    fourth_down_pct: percent('fourth_down_convs', 'fourth_down_attempts'),
  },
};

const SHOOTING = `fieldGoalsMade fieldGoalsAttempted threePointFieldGoalsMade:three_pointers_made
  threePointFieldGoalsAttempted:three_pointers_attempted freeThrowsMade freeThrowsAttempted offensiveRebounds assists turnovers`;

const SHOOTING_RATES = {
  field_goal_pct: percent('field_goals_made', 'field_goals_attempted'),
  three_point_pct: percent('three_pointers_made', 'three_pointers_attempted'),
  free_throw_pct: percent('free_throws_made', 'free_throws_attempted'),
  effective_field_goal_pct: percent('field_goals_made + three_pointers_made / 2', 'field_goals_attempted'),
};

const BASKETBALL_PLAYER: BoxScoreColumns = {
  counts: {
    offensive: `points ${SHOOTING}`,
    defensive: 'defensiveRebounds steals blocks',
    general: 'minutes rebounds fouls plusMinus',
  },
  rates: {
    ...SHOOTING_RATES,
    true_shooting_pct: percent('points', '2 * field_goals_attempted + 0.88 * free_throws_attempted'),
  },
};

const BASKETBALL_TEAM: BoxScoreColumns = {
  counts: {
    offensive: `${SHOOTING} teamTurnovers totalTurnovers fastBreakPoints pointsInPaint`,
    defensive: 'defensiveRebounds steals blocks turnoverPoints',
    general: 'totalRebounds:rebounds fouls technicalFouls flagrantFouls',
  },
  rates: SHOOTING_RATES,
};

const BATTING = 'atBats runs hits RBIs:rbis homeRuns walks strikeouts pitches:pitches_seen';
const PITCHING = `fullInnings partInnings hits:hits_allowed runs:runs_allowed earnedRuns walks:walks_allowed
  strikeouts:pitching_strikeouts homeRuns:home_runs_allowed pitches strikes`;
const OUTS = '3 * full_innings + part_innings';

const BASEBALL_RATES = {
  batting_average: ratio('hits', 'at_bats'),
  innings_pitched: ratio(OUTS, '3'),
  era: ratio('27 * earned_runs', OUTS),
  whip: ratio('3 * (hits_allowed + walks_allowed)', OUTS),
};

const BASEBALL_PLAYER: BoxScoreColumns = {
  counts: { batting: BATTING, pitching: PITCHING },
  rates: BASEBALL_RATES,
};

const BASEBALL_TEAM: BoxScoreColumns = {
  counts: {
    batting: `${BATTING} plateAppearances doubles triples totalBases hitByPitch sacFlies stolenBases caughtStealing runnersLeftOnBase`,
    pitching: PITCHING,
    fielding: 'errors doublePlays',
  },
  rates: {
    ...BASEBALL_RATES,
    on_base_average: ratio('hits + walks + hit_by_pitch', 'at_bats + walks + hit_by_pitch + sac_flies'),
    slugging_average: ratio('total_bases', 'at_bats'),
  },
};

const SKATING = 'shotsTotal:shots blockedShots hits takeaways giveaways faceoffsWon penalties penaltyMinutes';

const HOCKEY_PLAYER: BoxScoreColumns = {
  counts: {
    skating: `goals assists plusMinus ${SKATING} shotsMissed faceoffsLost shifts timeOnIce:seconds_on_ice
      powerPlayTimeOnIce:power_play_seconds shortHandedTimeOnIce:short_handed_seconds`,
    goaltending:
      'shotsAgainst saves goalsAgainst shootoutSaves shootoutShotsAgainst timeOnIce:seconds_in_goal',
  },
  rates: {
    points: 'goals + assists',
    shooting_pct: percent('goals', 'shots'),
    faceoff_pct: percent('faceoffs_won', 'faceoffs_won + faceoffs_lost'),
    save_pct: percent('saves', 'shots_against'),
    goals_against_average: ratio('3600 * goals_against', 'seconds_in_goal'),
  },
};

const HOCKEY_TEAM: BoxScoreColumns = {
  counts: { skating: `${SKATING} powerPlayGoals powerPlayOpportunities shortHandedGoals shootoutGoals` },
  rates: { power_play_pct: percent('power_play_goals', 'power_play_opportunities') },
};

/** Box scores with a column for each statistic, by game and by season. */
export class BoxScoresMigration extends SqlMigration {
  readonly name = 'BoxScores1800000061300';

  protected readonly script = [
    boxScoreViews('football', FOOTBALL_PLAYER, FOOTBALL_TEAM),
    boxScoreViews('basketball', BASKETBALL_PLAYER, BASKETBALL_TEAM),
    boxScoreViews('baseball', BASEBALL_PLAYER, BASEBALL_TEAM),
    boxScoreViews('hockey', HOCKEY_PLAYER, HOCKEY_TEAM),
  ].join('\n');
}
