import type { Sport } from '@sluice/contracts';
import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Play, Row } from '@sluice/seasons/tables';
import type { ListedPlay } from './play-by-play.js';
import type { RowsByTable } from './projection.js';
import type { Statistic } from './summary-statistics.js';

/** A document's account of one game's plays. Only a summary knows the teams, the season type and the box score. */
export interface PlayByPlay {
  own: Address;
  plays: ListedPlay[];
  drives: JsonView[];
  homeTeamId?: string | null;
  seasonTypeId?: string | null;
  boxScore?: RowsByTable;
}

/** How the documents of one game, such as basketball, are read, whichever league plays it. */
export interface GameDefinition {
  /** One entry of a team's statistics in a summary's box score. */
  teamStatistics(entry: JsonView): Statistic[];
  /** A player's line in one table of a summary's box score, such as passing. */
  playerStatistics(table: JsonView, line: JsonView): Statistic[];
  readPlays(playByPlay: PlayByPlay): RowsByTable & { plays: Row<Play>[] };
  /** The team statistics, as `category.name`, that add up to a side's rushes and passes, shots or pitches. */
  attempts(sport: Sport): string[];
  /** The players' statistics, as `category.name`, whose leaders people look for. */
  leaders: string[];
}
