/** Why a record gave no page, in the words of a report. */
export const WARC_SKIPS = {
  otherOutlets: "of sites that are not the dataset's outlets",
  redirects: 'redirects',
  errors: 'error pages',
  notPages: 'images, scripts and other files',
  revisits: 'revisits of pages that are stored',
  unresolvedRevisits: 'revisits of pages that no imported file holds',
  overLimit: 'over the page limit',
  truncated: 'truncated by the crawler',
  unreadable: 'unreadable',
} as const;
export type WarcSkip = keyof typeof WARC_SKIPS;

export interface WarcProblem {
  offset: number;
  url?: string;
  problem: string;
}

export interface WarcTally {
  records: number;
  /** Pages that now wait for extraction. */
  pagesStored: number;
  /** Pages that were stored before. */
  pagesKnown: number;
  skipped: Partial<Record<WarcSkip, number>>;
  /** The first hundred. */
  problems: WarcProblem[];
  /** Where and why the file could be read no further. */
  damage?: WarcProblem;
}

const MAX_PROBLEMS = 100;

export const emptyTally = (): WarcTally => ({
  records: 0,
  pagesStored: 0,
  pagesKnown: 0,
  skipped: {},
  problems: [],
});

export function countSkip(tally: WarcTally, skip: WarcSkip, problem?: WarcProblem): void {
  tally.skipped[skip] = (tally.skipped[skip] ?? 0) + 1;
  if (problem && tally.problems.length < MAX_PROBLEMS) tally.problems.push(problem);
}
