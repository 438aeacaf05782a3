import type { Gaps } from '../gaps.js';
import { leaguePath } from '../model/leagues.js';
import type { Season } from '../model/season.js';
import type { World } from '../model/world.js';

export interface Link {
  $ref: string;
}

export interface PageRequest {
  limit: number;
  page: number;
  /** The collection has lost its first item since the page before. */
  isShifted: boolean;
}

export const DEFAULT_PAGE_SIZE = 25;

const PUBLIC_ORIGIN = 'http://sports.core.api.espn.com';
const PRIVATE_ORIGIN = 'http://sports.core.api.espn.pvt';
const QUERY = '?lang=en&region=us';

/** ESPN's dates have no seconds. */
export function espnDate(timeMs: number): string {
  return `${new Date(timeMs).toISOString().slice(0, 16)}Z`;
}

export function slugOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, '-');
}

/** A collection embedded whole in another document. */
export function wholeCollection(items: object[], pageSize = items.length): object {
  return { count: items.length, pageIndex: 1, pageSize, pageCount: 1, items };
}

/** What a document is made from: its season, the gaps and the page asked for. It writes ESPN's links. */
export class Context {
  readonly world: World;
  /** The season's path, such as `/seasons/2023`. */
  readonly seasonPath: string;
  private readonly root: string;

  constructor(
    readonly season: Season,
    readonly gaps: Gaps,
    private readonly paging: PageRequest,
  ) {
    this.world = season.world;
    this.seasonPath = `/seasons/${season.year}`;
    this.root = leaguePath(this.world.league);
  }

  link(path: string): Link {
    return { $ref: PUBLIC_ORIGIN + this.root + path + QUERY };
  }

  /** A link that names ESPN's private host for one `serial` in five. */
  leakyLink(path: string, serial: number): Link {
    return serial % 5 === 1 ? { $ref: PRIVATE_ORIGIN + this.root + path + QUERY } : this.link(path);
  }

  seasonLink(path = ''): Link {
    return this.link(this.seasonPath + path);
  }

  uid(suffix: string): string {
    return `${this.world.league.uid}~${suffix}`;
  }

  page<T>(items: readonly T[], render: (item: T, index: number) => object): object {
    return this.pageOfRange(items.length, (index) => render(items[index]!, index));
  }

  pageOfRange(total: number, render: (index: number) => object): object {
    const { limit, page, isShifted } = this.paging;
    const lost = isShifted && total > 0 ? 1 : 0;
    const count = total - lost;
    const first = (page - 1) * limit;
    const length = Math.max(0, Math.min(limit, count - first));
    return {
      count,
      pageIndex: count ? page : 0,
      pageSize: limit,
      pageCount: Math.ceil(count / limit),
      items: Array.from({ length }, (_, index) => render(lost + first + index)),
    };
  }
}
