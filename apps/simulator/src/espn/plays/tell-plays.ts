import { cycle } from '../model/names.js';
import { findAthlete } from '../model/people.js';
import type { Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import type { Season } from '../model/season.js';
import { tellBaseball } from './baseball.js';
import { tellBasketball } from './basketball.js';
import { tellHockey } from './hockey.js';
import { type Moment, rivalOf, type ToldPlay } from './told-play.js';

const TELLERS: Record<string, (moment: Moment) => ToldPlay> = {
  basketball: tellBasketball,
  baseball: tellBaseball,
  hockey: tellHockey,
};

/** A summary asks for one game's plays again for each player's line. */
let latest: { game: Game; state: string; plays: Map<string, ToldPlay> } | undefined;

/** The plays of a game other than football, by their ids. */
export function tellPlays(season: Season, game: Game): Map<string, ToldPlay> {
  const state = season.stateOf(game);
  if (latest?.game === game && latest.state === state) return latest.plays;
  const tell = TELLERS[season.world.league.rules.name]!;
  const players = {
    home: season.lineup(game.home).withStatistics,
    away: season.lineup(game.away).withStatistics,
  };
  const nameOf = (id: string) => findAthlete(season.world, id)!.lastName;
  const plays = new Map<string, ToldPlay>();
  for (const possession of season.possessionsOf(game)) {
    const own = players[possession.side];
    possession.plays.forEach((play, index) => {
      const turn = possession.number + (index >> 1);
      const people = {
        attacker: cycle(own, turn),
        helper: cycle(own, turn + 1),
        defender: players[rivalOf(possession.side)][0]!,
      };
      plays.set(play.id, tell({ possession, play, ...people, nameOf }));
    });
  }
  latest = { game, state, plays };
  return plays;
}

/** A side's or one player's statistics that follow from the plays, by `category.name`. */
export function playTotals(
  season: Season,
  game: Game,
  side: Side,
  athleteId?: string,
): Record<string, number> {
  const counted = athleteId ? [athleteId] : season.lineup(game[side]).withStatistics;
  const totals: Record<string, number> = {};
  for (const { counts } of tellPlays(season, game).values()) {
    for (const [statistic, [id, amount]] of Object.entries(counts))
      totals[statistic] = (totals[statistic] ?? 0) + (counted.includes(id) ? amount : 0);
  }
  return totals;
}
