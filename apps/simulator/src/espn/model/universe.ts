import { FIRST_YEAR, LAST_YEAR } from './calendar.js';
import type { League } from './leagues.js';
import { type Clock, Season } from './season.js';
import type { SeasonSize } from './size.js';
import { World } from './world.js';

const SEASONS_KEPT = 64;

/** Every league in every year, each built when it is first asked for. */
export class Universe {
  readonly clock: Clock = {};
  private readonly worlds = new Map<League, World>();
  private readonly seasons = new Map<string, Season>();

  constructor(
    private readonly size: SeasonSize,
    private readonly seed: number,
  ) {}

  world(league: League): World {
    if (!this.worlds.has(league)) this.worlds.set(league, new World(league, this.size, this.seed));
    return this.worlds.get(league)!;
  }

  season(league: League, year: number): Season | undefined {
    if (!Number.isInteger(year) || year < FIRST_YEAR || year > LAST_YEAR) return undefined;
    const key = `${league.slug}/${year}`;
    if (!this.seasons.has(key)) {
      if (this.seasons.size >= SEASONS_KEPT) this.seasons.delete(this.seasons.keys().next().value!);
      this.seasons.set(key, new Season(this.world(league), year, this.clock));
    }
    return this.seasons.get(key);
  }
}
