import type { Side } from '../model/play-by-play.js';
import type { Game } from '../model/schedule.js';
import type { Season } from '../model/season.js';
import { type Snap, snapsOf } from './snaps.js';

const yardsOf = (snaps: Snap[]) => snaps.reduce((sum, { yards }) => sum + yards, 0);

/** A side's or one player's statistics that follow from the plays, by `category.name`. College counts a sack as a rush. */
export function footballTotals(
  season: Season,
  game: Game,
  side: Side,
  athleteId?: string,
): Record<string, number> {
  const snaps = season
    .possessionsOf(game)
    .filter((possession) => possession.side === side)
    .flatMap((possession) => snapsOf(season, game, possession));
  const by = (role: 'passer' | 'rusher' | 'receiver') =>
    snaps.filter((snap) => snap[role] && (athleteId === undefined || snap[role] === athleteId));
  const { isCollege } = season.world.league;
  const sacks = by('passer').filter(({ action }) => action === 'sack');
  const passes = by('passer').filter(({ action }) => action !== 'sack');
  const rushes = [...by('rusher'), ...(isCollege ? sacks : [])];
  const catches = by('receiver').filter(({ action }) => action === 'completion');
  const fumbles = rushes.filter(({ action }) => action === 'fumble').length;
  return {
    'general.fumblesLost': fumbles,
    'passing.completions': passes.filter(({ action }) => action === 'completion').length,
    'passing.passingAttempts': passes.length,
    'passing.passingYards': yardsOf(passes),
    'passing.netPassingYards': yardsOf(passes) + (isCollege ? 0 : yardsOf(sacks)),
    'passing.interceptions': passes.filter(({ action }) => action === 'interception').length,
    'passing.sacks': sacks.length,
    'rushing.rushingAttempts': rushes.length,
    'rushing.rushingYards': yardsOf(rushes),
    'receiving.receptions': catches.length,
    'receiving.receivingYards': yardsOf(catches),
  };
}
