// How much work a run has, how many faults of each kind it meets, and how long they last.

const FULL = {
  season: { teams: 16, games: 60, venues: 20, athletes: 240, drivesPerGame: 4, statisticsPerTeam: 8 },
  articlesPerOutlet: 90,
  archivedPerOutlet: 60,
  /** For ESPN, for the outlets and for the archive. */
  eachSiteFault: 22,
  /** Longer than every timeout and lease in Sluice. */
  longOutageMs: 70_000,
  /** The most that a suspension, a full disk or a site's bad spell lasts. It is longer than a lease. */
  spellMs: 12_000,
  /** The services that run one process. The others run two. */
  singles: [],
  espn: {
    'ESPN is away for long': 1,
    'ESPN shows a maintenance page': 3,
  },
  outlets: {
    'outlet is away for long': 2,
    'outlet shows a maintenance page': 15,
    'outlet redirects to a maintenance page': 15,
    "outlet's domain is dead for a while": 15,
  },
  operator: {
    'pauses a season': 8,
    'cancels a season': 3,
    'refreshes a season': 3,
    rebuilds: 4,
    reprocesses: 5,
    'pauses an outlet': 8,
    'edits an outlet': 6,
    'slows a dataset': 4,
    'renames a dataset': 4,
  },
  embedded: { kill: 8, 'process is suspended': 8, 'disk is full': 8 },
  servers: {
    kill: 28,
    'process is suspended': 14,
    'broker blocks publishers': 2,
    'broker connections cut': 10,
    'broker connections hang': 10,
    'broker connections go silent for good': 2,
    'database restarts': 4,
    'database is away for long': 1,
    'database connections cut': 10,
    'database connections hang': 10,
    'database connections go silent for good': 2,
    'disk is full': 5,
    'messages doubled': 40,
    'messages reordered': 10,
    'message malformed': 25,
    'message of an unknown version': 15,
    'subscriber refuses': 10,
  },
  oneNode: { 'broker is away for long': 1, 'broker comes back empty': 1 },
  cluster: { 'broker loses a node': 3 },
};

// Left out are the faults that take longest: a second start of the broker, and waiting for timeouts.
const SHORT = {
  season: { teams: 6, games: 16, venues: 8, athletes: 60, drivesPerGame: 4, statisticsPerTeam: 8 },
  articlesPerOutlet: 20,
  archivedPerOutlet: 10,
  eachSiteFault: 1,
  longOutageMs: 4000,
  spellMs: 3000,
  singles: ['provider-api', 'tier-scheduler', 'dataset-discovery'],
  espn: once(FULL.espn),
  outlets: { ...once(FULL.outlets), 'outlet is away for long': 0 },
  operator: once(FULL.operator),
  embedded: { kill: 3, 'process is suspended': 1, 'disk is full': 1 },
  servers: {
    ...once(FULL.servers),
    kill: 7,
    'process is suspended': 2,
    'broker connections go silent for good': 0,
    'database connections go silent for good': 0,
    'database is away for long': 0,
    'messages doubled': 3,
    'message malformed': 3,
    'message of an unknown version': 2,
  },
  oneNode: { 'broker comes back empty': 1 },
  cluster: { 'broker loses a node': 1 },
};

function once(counts) {
  return Object.fromEntries(Object.keys(counts).map((name) => [name, 1]));
}

export function profileOf({ short, embedded, cluster }) {
  const profile = short ? SHORT : FULL;
  const own = embedded
    ? profile.embedded
    : { ...profile.servers, ...(cluster ? profile.cluster : profile.oneNode) };
  return { ...profile, faults: { ...profile.espn, ...profile.operator, ...own } };
}

export const ESPN_REQUESTS_PER_SECOND = 20;

/** Seconds between two requests to an outlet, by dataset. */
export const DATASET_GAPS = { brisk: 0.4, gentle: 0.7 };
