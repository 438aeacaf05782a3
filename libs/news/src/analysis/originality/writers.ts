// What a writer's stories at all outlets say of each one of them.

/** A writer's stories at one outlet. */
export interface WriterAtOutlet {
  source: string;
  stories: number;
  /** Those whose own page shows that they came from elsewhere. */
  borrowed: number;
}

export interface Affiliation {
  /** The outlet that has most of the writer's stories, as its own. */
  home: string | null;
  /** It has so many of them that one at another outlet is a reprint. */
  isExclusive: boolean;
  /** Most of the writer's stories came from elsewhere, so the rest did too. */
  isSyndicated: boolean;
}

const MIN_STORIES = { home: 3, exclusive: 10, syndicated: 2 };
const EXCLUSIVE_SHARE = 0.9;

export function affiliationOf(outlets: readonly WriterAtOutlet[]): Affiliation {
  const stories = outlets.reduce((sum, outlet) => sum + outlet.stories, 0);
  const borrowed = outlets.reduce((sum, outlet) => sum + outlet.borrowed, 0);
  const ownAt = (outlet: WriterAtOutlet) => outlet.stories - outlet.borrowed;
  // Reprints of a writer's stories say nothing against their being at home somewhere.
  const isHome = (outlet: WriterAtOutlet) =>
    ownAt(outlet) >= MIN_STORIES.home &&
    ownAt(outlet) > 2 * outlet.borrowed &&
    2 * ownAt(outlet) > stories - borrowed;
  const home = outlets.find(isHome);
  return {
    home: home?.source ?? null,
    isExclusive:
      !!home && ownAt(home) >= Math.max(MIN_STORIES.exclusive, EXCLUSIVE_SHARE * (stories - borrowed)),
    isSyndicated: !home && borrowed >= Math.max(MIN_STORIES.syndicated, stories / 2),
  };
}
