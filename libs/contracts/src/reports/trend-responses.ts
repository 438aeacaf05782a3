import type { DaySpan, RowCollection } from './report-responses.js';
import type { Interval } from './requests.js';

export class Attention {
  /** The stories that match a search. */
  stories!: number;
  /** Those as a share of all stories. Null if there are none. */
  share!: number | null;
}

export class TrendRow {
  /** All stories, matching or not. */
  stories!: number;
  /** One for each search, in their order. */
  matches!: Attention[];
}

export class TrendPeriod extends TrendRow {
  /** The period's first day. `from` and `to` are its days that the query takes. */
  period!: string;
  from!: string;
  to!: string;
  collection!: RowCollection;
}

export class TrendOutlet extends TrendRow {
  source!: string;
  outlet!: string;
  collection!: RowCollection;
}

/** The stories whose main place is in a county. */
export class TrendCounty extends TrendRow {
  countyFips!: string;
  county!: string;
  state!: string;
}

/** A word, name or place that a search's matches have far more often than other stories. */
export class DistinctiveTerm {
  term!: string;
  kind!: 'word' | 'name' | 'place';
  /** The share of the sampled matches that have it, and of the sampled other stories. */
  share!: number;
  otherShare!: number;
}

export class ReprintedStory {
  storyId!: number;
  title!: string | null;
  /** How many of the dataset's outlets ran it. */
  outlets!: number;
  /** The outlet that published it earliest of all that are collected, and the day. Null if no copy has a date. */
  firstOutlet!: string | null;
  firstPublishedOn!: string | null;
  /** The agency or outlet that made it, where the copies say so. */
  originName!: string | null;
}

export class TrendSearch extends Attention {
  query!: string;
  /** How many distinct stories among the matches were read for `terms`. */
  sampled!: number;
  terms!: DistinctiveTerm[];
  reprinted!: ReprintedStory[];
}

export class Trend {
  dataset!: string;
  interval!: Interval;
  /** The days for which the outlets' `collection` was judged. */
  period!: DaySpan;
  /** All stories that the filters take. */
  stories!: number;
  searches!: TrendSearch[];
  periods!: TrendPeriod[];
  outlets!: TrendOutlet[];
  counties!: TrendCounty[];
  warnings!: string[];
}
