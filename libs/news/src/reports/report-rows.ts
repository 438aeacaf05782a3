import { allCounties, nameKey, stateNamed } from '@sluice/news/analysis';
import type { OutletCoverage } from '@sluice/news/health';
import { combined, type Coverage, figuresOf, groupedBy, sumOf } from './figures.js';
import type { countBylines, ListedOutlet, Tally, unfetchedByWeek } from './report-store.js';
import type { CountyRow, Figures, OutletRow, Reprinting, TopicRow, WeekRow } from './report.js';

/** What a report's rows are made from. */
export interface ReportFacts {
  labels: readonly string[];
  tallies: (grouping: Tally['grouping']) => Tally[];
  outlets: ListedOutlet[];
  coverage: OutletCoverage[];
  bylines: Awaited<ReturnType<typeof countBylines>>;
  unfetched: Awaited<ReturnType<typeof unfetchedByWeek>>;
  from?: Date;
  until?: Date;
}

const WEEK_MS = 7 * 86_400_000;
/** A longer span lists only the weeks that have something. */
const MAX_WEEKS = 5300;
/** 1 January 1970 was a Thursday. */
const MONDAY_OFFSET_MS = 3 * 86_400_000;

export function outletRows({ labels, tallies, outlets, coverage, bylines }: ReportFacts): OutletRow[] {
  const talliesOf = groupedBy(tallies('outlet'), ({ source }) => source);
  const [coverageOf, bylinesOf] = [
    groupedBy(coverage, ({ host }) => host),
    groupedBy(bylines, ({ source }) => source),
  ];
  const rows = outlets.map(({ source, name, city, state, countyFips, latitude, longitude, note }) => {
    const [known] = coverageOf(source);
    const { bylines = 0, staffStories = 0, agencyStories = 0 } = bylinesOf(source)[0] ?? {};
    const own = {
      outlets: 1,
      completeOutlets: Number(known?.isComplete ?? false),
      missedLinks: sumOf(Object.values(known?.missed ?? {}), Number),
      waitingLinks: known?.waiting ?? 0,
    };
    return {
      source,
      outlet: name ?? source,
      city,
      county: allCounties().get(countyFips ?? '')?.name ?? null,
      state,
      countyFips,
      latitude,
      longitude,
      placeNote: note,
      bylines,
      staffStories,
      agencyStories,
      ...figuresOf(talliesOf(source), own, labels),
      outletState: known?.state ?? null,
      gaps: known?.gaps ?? ["it is not on the dataset's list"],
    };
  });
  const { compare } = new Intl.Collator('en');
  return rows.sort((a, b) => compare(a.outlet, b.outlet) || compare(a.source, b.source));
}

/** Every county of the states that the list names, and any other that has one of its outlets. */
export function countyRows({ labels, tallies, outlets }: ReportFacts, rows: OutletRow[]): CountyRow[] {
  const states = new Set(
    outlets.map(({ listedState, state }) => stateNamed(listedState ?? '')?.code ?? state),
  );
  const [outletsIn, about] = [
    groupedBy(rows, ({ countyFips }) => countyFips),
    groupedBy(tallies('county'), ({ countyFips }) => countyFips),
  ];
  const talliesOf = groupedBy(tallies('outlet'), ({ source }) => source);
  const rowOf = (countyFips: string | null, county: string, state: string | null): CountyRow => {
    const [own, [mentioned]] = [outletsIn(countyFips), countyFips ? about(countyFips) : []];
    const figures = figuresOf(
      own.flatMap(({ source }) => talliesOf(source)),
      combined(own),
      labels,
    );
    return {
      countyFips,
      county,
      state,
      storiesAbout: mentioned?.stories ?? 0,
      originalAbout: mentioned?.original ?? 0,
      ...figures,
    };
  };
  const counties = [...allCounties().values()]
    .filter(({ state, countyFips }) => states.has(state) || outletsIn(countyFips).length > 0)
    .sort((a, b) => a.countyFips.localeCompare(b.countyFips))
    .map(({ countyFips, name, state }) => rowOf(countyFips, name, state));
  return outletsIn(null).length > 0 ? [...counties, rowOf(null, 'Outlets with no place', null)] : counties;
}

/** Credits spell one origin in several ways, and a canonical link gives only its host. */
export function reprintRows({ tallies }: ReportFacts, rows: OutletRow[]): Reprinting[] {
  const names = new Map(
    rows.flatMap(({ source, outlet }) => [source, outlet].map((name) => [nameKey(name), outlet] as const)),
  );
  const outletAt = groupedBy(rows, ({ source }) => source);
  const merged = new Map<string, Reprinting>();
  const largestFirst = tallies('origin')
    .filter(({ originality }) => originality !== 'original')
    .sort((a, b) => b.stories - a.stories || `${a.originName}`.localeCompare(`${b.originName}`, 'en'));
  for (const { source, originName: given, originality, stories } of largestFirst) {
    if (!originality || originality === 'original') continue;
    const key = nameKey(given ?? 'Unnamed');
    const originName = names.get(key) ?? names.set(key, given ?? 'Unnamed').get(key)!;
    const pair = `${source} ${originality} ${originName}`;
    merged.set(pair, {
      source,
      outlet: outletAt(source)[0]!.outlet,
      originName,
      originality,
      stories: stories + (merged.get(pair)?.stories ?? 0),
    });
  }
  return [...merged.values()].sort(
    (a, b) =>
      b.stories - a.stories ||
      `${a.outlet} ${a.originName}`.localeCompare(`${b.outlet} ${b.originName}`, 'en'),
  );
}

export function topicRows({ labels, tallies }: ReportFacts, totals: Figures): TopicRow[] {
  const talliesOf = groupedBy(tallies('outlet'), ({ topic }) => topic);
  return labels.map((topic) => {
    const { topics, ...figures } = figuresOf(talliesOf(topic), combined([totals]), []);
    const { collection, collectedShare } = totals;
    return { topic, share: totals.topics[topic]!.share, ...figures, collection, collectedShare };
  });
}

function weeksOf({ tallies, unfetched, from, until }: ReportFacts): number[] {
  const mondayOf = (time: number) =>
    Math.floor((time + MONDAY_OFFSET_MS) / WEEK_MS) * WEEK_MS - MONDAY_OFFSET_MS;
  const known = [...new Set([...tallies('week'), ...unfetched].map(({ week }) => Date.parse(week)))]
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const first = from ? mondayOf(+from) : known[0];
  const last = until
    ? Math.max(mondayOf(Math.min(+until - 1, Date.now())), known.at(-1) ?? -Infinity)
    : known.at(-1);
  if (first === undefined || last === undefined || last - first > MAX_WEEKS * WEEK_MS) return known;
  return Array.from({ length: Math.max(0, (last - first) / WEEK_MS + 1) }, (_, i) => first + i * WEEK_MS);
}

/** An outlet is complete in a week if nothing of it is missing, and its listings were read for all of that week. */
export function weekRows(facts: ReportFacts, rows: OutletRow[]): WeekRow[] {
  const [talliesOf, unfetchedIn] = [
    groupedBy(facts.tallies('week'), ({ week }) => week),
    groupedBy(facts.unfetched, ({ week }) => week),
  ];
  const complete = new Set(
    rows.filter(({ collection }) => collection === 'complete').map(({ source }) => source),
  );
  const coverageOf = groupedBy(facts.coverage, ({ host }) => host);
  const whole = facts.outlets.filter(({ source }) => complete.has(source));
  return weeksOf(facts).map((monday) => {
    const week = new Date(monday).toISOString().slice(0, 10);
    const [start, end] = [
      Math.max(monday, +(facts.from ?? -Infinity)),
      Math.min(monday + WEEK_MS, +(facts.until ?? Infinity)),
    ];
    const { missedLinks = 0, waitingLinks = 0 } = unfetchedIn(week)[0] ?? {};
    const read = whole.filter(
      ({ source, listedFrom, lastDiscoveredAt }) =>
        (+(listedFrom ?? -Infinity) <= start && +(lastDiscoveredAt ?? Infinity) >= end) ||
        coverageOf(source)[0]?.archived.some(({ since, until }) => +since <= start && +until >= end),
    );
    const coverage: Coverage = {
      outlets: rows.length,
      completeOutlets: read.length,
      missedLinks,
      waitingLinks,
    };
    return { week, ...figuresOf(talliesOf(week), coverage, facts.labels) };
  });
}
