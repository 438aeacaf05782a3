import type { AuthorKind, Originality } from '../articles/enums.js';
import type { Collection } from '../news/messages.js';

export type RowCollection = Collection | 'no outlet';

/** A share that a coded sample has corrected, with its 95% interval. */
export class Estimate {
  share!: number;
  low!: number;
  high!: number;
  /** The coded articles that it rests on. */
  coded!: number;
}

/** Each is null where too few articles are coded. */
export class Estimates {
  original!: Estimate | null;
  local!: Estimate | null;
  originalLocal!: Estimate | null;
  topics!: Record<string, Estimate> | null;
}

export class Counts {
  stories!: number;
  /** The stories that have been judged, which `originalShare` is a share of. */
  judged!: number;
  original!: number;
  /** The originals that rest on evidence, and not only on the lack of a credit. */
  originalWithEvidence!: number;
  wire!: number;
  reprint!: number;
  /** The analysed stories of outlets that have a place, which `localShare` is a share of. */
  located!: number;
  local!: number;
  /** Those among them that name no place. */
  noPlace!: number;
  /** Original local news. By default it leaves out the four kinds below. */
  originalLocal!: number;
  /** A story counts as the first of these four that it is. */
  obituaries!: number;
  opinion!: number;
  pressReleases!: number;
  notices!: number;
  /** The stories of those kinds that are original and local. */
  originalLocalNonNews!: number;
}

export class Shares extends Counts {
  collection!: RowCollection;
  outlets!: number;
  completeOutlets!: number;
  /** Links that may be stories and gave none, and those that still wait. */
  missedLinks!: number;
  waitingLinks!: number;
  /** The collected stories as a share of themselves, the missed links and the waiting ones. */
  collectedShare!: number | null;
  /** These three are as counted. `estimates` has them corrected. */
  originalShare!: number | null;
  localShare!: number | null;
  originalLocalShare!: number | null;
}

export class TopicShare {
  stories!: number;
  /** Of the labelled stories. */
  share!: number | null;
}

export class Figures extends Shares {
  topics!: Record<string, TopicShare>;
  /** The row's articles in the coded sample. */
  coded!: number;
  /** Null if the report is uncorrected. */
  estimates!: Estimates | null;
}

export class CountyRow extends Figures {
  /** Null in the row for the outlets that have no place. */
  countyFips!: string | null;
  county!: string;
  state!: string | null;
  /** Stories of any of the dataset's outlets whose main place is here. The other counts are of the county's own outlets. */
  storiesAbout!: number;
  /** The original news among them. */
  originalAbout!: number;
}

export class OutletRow extends Figures {
  source!: string;
  outlet!: string;
  city!: string | null;
  county!: string | null;
  state!: string | null;
  countyFips!: string | null;
  latitude!: number | null;
  longitude!: number | null;
  placeNote!: string | null;
  /** The people who have a byline on one of its original stories. */
  bylines!: number;
  staffStories!: number;
  agencyStories!: number;
  outletState!: string | null;
  gaps!: string[];
}

/** The outlets that have one value in a column of the list. */
export class GroupRow extends Figures {
  /** Null for the outlets that have none. */
  group!: string | null;
  sources!: string[];
}

export class TopicRow extends Shares {
  topic!: string;
  share!: number | null;
  /** That share, corrected. */
  estimate!: Estimate | null;
}

export class WeekRow extends Figures {
  /** Its Monday. */
  week!: string;
}

export class AuthorRow {
  source!: string;
  outlet!: string;
  author!: string;
  kind!: AuthorKind;
  stories!: number;
  original!: number;
  collection!: RowCollection;
}

/** One outlet's month, with its stories by where they came from. */
export class MonthRow {
  source!: string;
  outlet!: string;
  /** Such as `2024-03`, or `undated`. */
  month!: string;
  stories!: number;
  live!: number;
  wayback!: number;
  commoncrawl!: number;
  warc!: number;
  corpus!: number;
  /** Where Sluice has looked for the whole month: `live`, `wayback` or `commoncrawl`. */
  searched!: string[];
  collection!: RowCollection | 'searched';
}

export class Reprinting {
  source!: string;
  outlet!: string;
  originName!: string;
  originality!: Originality;
  stories!: number;
}

/** A first and a last day, both included. */
export class DaySpan {
  from!: string;
  to!: string;
}

export class ReportSummary {
  dataset!: string;
  from!: string | null;
  to!: string | null;
  /** The days for which `collection` was judged. */
  period!: DaySpan;
  generatedAt!: Date;
  totals!: Figures;
  /** Whether the shares are corrected by a coded sample, and how far, in a sentence or two. */
  correction!: string;
  warnings!: string[];
  methods!: string;
  reprints!: Reprinting[];
  /** The columns of the outlets' list, by which the report can group. */
  listColumns!: string[];
}

export class ReportView extends ReportSummary {
  by!: string;
  rows!: (CountyRow | OutletRow | GroupRow | TopicRow | WeekRow | MonthRow | AuthorRow)[];
}

export class CountyOutline {
  countyFips!: string;
  /** An SVG path. */
  path!: string;
}

export class CountyOutlines {
  width!: number;
  height!: number;
  counties!: CountyOutline[];
}

export class County {
  countyFips!: string;
  county!: string;
  state!: string;
}
