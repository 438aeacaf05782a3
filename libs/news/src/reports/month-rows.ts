import { groupedBy, sumOf } from './figures.js';
import type { ReportFacts } from './report-rows.js';
import type { MonthCount } from './report-store.js';
import type { MonthRow, OutletRow } from './report.js';

const UNDATED = 'undated';
/** A longer span lists only the months that have something. */
const MAX_MONTHS = 600;

const startOf = (month: string, later = 0) =>
  Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)) - 1 + later);
const monthOf = (time: number | Date) => new Date(time).toISOString().slice(0, 7);

function monthsOf({ from, until, coverage }: ReportFacts, counts: MonthCount[]): string[] {
  const searched = coverage.flatMap(({ archived }) =>
    archived.flatMap((listing) => [monthOf(listing.since), monthOf(+listing.until - 1)]),
  );
  const known = [...new Set([...counts.flatMap(({ month }) => month ?? []), ...searched])].sort();
  const [first, last] = [
    from ? monthOf(from) : known[0],
    until ? monthOf(Math.min(+until - 1, Date.now())) : known.at(-1),
  ];
  const months: string[] = [];
  while (first && last && startOf(first, months.length) <= startOf(last)) {
    if (months.push(monthOf(startOf(first, months.length))) > MAX_MONTHS) return known;
  }
  return months;
}

/** For each outlet and month: its stories by where they came from, and where Sluice has looked for all of that month. */
export function monthRows(facts: ReportFacts, outlets: OutletRow[], counts: MonthCount[]): MonthRow[] {
  const months = monthsOf(facts, counts);
  const countsOf = groupedBy(counts, ({ source, month }) => `${source} ${month ?? UNDATED}`);
  const [listedAs, coverageOf] = [
    groupedBy(facts.outlets, ({ source }) => source),
    groupedBy(facts.coverage, ({ host }) => host),
  ];

  const searchedIn = (source: string, month: string) => {
    const start = Math.max(startOf(month), +(facts.from ?? -Infinity));
    const end = Math.min(startOf(month, 1), +(facts.until ?? Infinity));
    const { listedFrom, lastDiscoveredAt } = listedAs(source)[0]!;
    const isLive = listedFrom && lastDiscoveredAt && +listedFrom <= start && +lastDiscoveredAt >= end;
    const archives =
      coverageOf(source)[0]?.archived.filter(({ since, until }) => +since <= start && +until >= end) ?? [];
    return [...new Set([...(isLive ? ['live'] : []), ...archives.map(({ archive }) => archive)])];
  };
  return outlets.flatMap(({ source, outlet }) =>
    [...months, ...(countsOf(`${source} ${UNDATED}`).length > 0 ? [UNDATED] : [])].map((month): MonthRow => {
      const own = countsOf(`${source} ${month}`);
      const from = (archive: string | null) =>
        sumOf(
          own.filter((count) => count.archive === archive),
          ({ stories }) => stories,
        );
      const [stories, searched] = [
        sumOf(own, (count) => count.stories),
        month === UNDATED ? [] : searchedIn(source, month),
      ];
      return {
        ...{ source, outlet, month, stories, searched },
        ...{
          live: from(null),
          wayback: from('wayback'),
          commoncrawl: from('commoncrawl'),
          warc: from('warc'),
        },
        collection: searched.length > 0 ? 'searched' : stories > 0 ? 'partial' : 'not collected',
      };
    }),
  );
}
