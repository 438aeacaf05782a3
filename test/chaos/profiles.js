// How much work a run has, and how many faults of each kind it meets.

const FULL = {
  season: { teams: 16, games: 90, venues: 20, athletes: 400, drivesPerGame: 4, statisticsPerTeam: 8 },
  articlesPerOutlet: 180,
  /** For ESPN, and again for the outlets. */
  eachSiteFault: 6,
  faults: {
    kill: 56,
    'broker restarts': 1,
    'broker comes back empty': 2,
    'broker blocks publishers': 3,
    'broker connections cut': 8,
    'broker connections hang': 6,
    'broker connections go silent for good': 2,
    'database restarts': 4,
    'database connections cut': 8,
    'database connections hang': 6,
    'database connections go silent for good': 2,
    'messages doubled': 15,
    'messages reordered': 10,
    'message malformed': 10,
    'message of an unknown version': 10,
  },
};

// Left out are the faults that take longest: a second start of the broker, and waiting for timeouts.
const SHORT = {
  season: { teams: 6, games: 16, venues: 8, athletes: 60, drivesPerGame: 4, statisticsPerTeam: 8 },
  articlesPerOutlet: 25,
  eachSiteFault: 1,
  faults: {
    kill: 7,
    'broker comes back empty': 1,
    'broker blocks publishers': 1,
    'broker connections cut': 1,
    'broker connections hang': 1,
    'database restarts': 1,
    'database connections cut': 1,
    'database connections hang': 1,
    'messages doubled': 3,
    'messages reordered': 1,
    'message malformed': 3,
    'message of an unknown version': 2,
  },
};

export function profileOf({ short, embedded }) {
  const profile = short ? SHORT : FULL;
  if (!embedded) return { ...profile, maxWaitMs: 3000 };
  // Nothing moves while the one process starts, so each kill waits for progress.
  const articlesPerOutlet = Math.min(profile.articlesPerOutlet, 80);
  return { ...profile, articlesPerOutlet, faults: { kill: short ? 4 : 20 }, maxWaitMs: 60_000 };
}

export const ESPN_REQUESTS_PER_SECOND = 40;

/** Seconds between two requests to an outlet, by dataset. */
export const DATASET_GAPS = { brisk: 0.4, gentle: 0.7 };
