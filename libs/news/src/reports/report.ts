import type { AuthorKind, CaptureOrigin, Originality } from '@sluice/contracts';

export interface Counts {
  stories: number;
  /** The stories that have been judged, which `originalShare` is a share of. */
  judged: number;
  original: number;
  wire: number;
  reprint: number;
  /** The analysed stories of outlets that have a place, which `localShare` is a share of. */
  located: number;
  local: number;
  /** Those among them that name no place. */
  noPlace: number;
  originalLocal: number;
}

/** How complete the collection behind a row was. */
export interface Completeness {
  collection: 'complete' | 'partial' | 'not collected' | 'no outlet';
  outlets: number;
  completeOutlets: number;
  /** Links that may be stories and gave none, and those that still wait. */
  missedLinks: number;
  waitingLinks: number;
}

export interface Figures extends Counts, Completeness {
  /** The stories as a share of themselves, the missed links and the waiting ones. */
  collectedShare: number | null;
  originalShare: number | null;
  localShare: number | null;
  originalLocalShare: number | null;
  /** Each topic's share is of the labelled stories. */
  topics: Record<string, { stories: number; share: number | null }>;
}

export interface CountyRow extends Figures {
  /** Null in the row for the outlets that have no place. */
  countyFips: string | null;
  county: string;
  state: string | null;
  /** Stories of any of the dataset's outlets whose main place is here. The other counts are of the county's own outlets. */
  storiesAbout: number;
  originalAbout: number;
}

export interface OutletRow extends Figures {
  source: string;
  outlet: string;
  city: string | null;
  county: string | null;
  state: string | null;
  countyFips: string | null;
  latitude: number | null;
  longitude: number | null;
  placeNote: string | null;
  /** The people who have a byline on one of its original stories. */
  bylines: number;
  staffStories: number;
  agencyStories: number;
  outletState: string | null;
  gaps: string[];
}

export interface TopicRow extends Omit<Figures, 'topics'> {
  topic: string;
  share: number | null;
}

export interface WeekRow extends Figures {
  /** Its Monday, in UTC. */
  week: string;
}

export interface AuthorRow extends Pick<Completeness, 'collection'> {
  source: string;
  outlet: string;
  author: string;
  kind: AuthorKind;
  stories: number;
  original: number;
}

/** One outlet's month, with its stories by where they came from. */
export interface MonthRow extends Record<'stories' | 'live' | CaptureOrigin, number> {
  source: string;
  outlet: string;
  /** Such as `2024-03`, in UTC, or `undated`. */
  month: string;
  /** Where Sluice has looked for the whole month: `live`, `wayback` or `commoncrawl`. */
  searched: string[];
  collection: 'searched' | 'partial' | 'not collected';
}

export interface Reprinting {
  source: string;
  outlet: string;
  originName: string;
  originality: Originality;
  stories: number;
}

export interface Report {
  dataset: string;
  from: string | null;
  to: string | null;
  generatedAt: Date;
  totals: Figures;
  warnings: string[];
  methods: string;
  reprints: Reprinting[];
  county: CountyRow[];
  outlet: OutletRow[];
  topic: TopicRow[];
  week: WeekRow[];
  /** These two are filled only when they are asked for. */
  month: MonthRow[];
  author: AuthorRow[];
}
