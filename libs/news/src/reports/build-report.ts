import { type ReportQuery, TOPIC_LABELS } from '@sluice/contracts';
import { locateOutlet } from '@sluice/news/analysis';
import { activeVersion, locateSources, periodOf, scopeOf } from '@sluice/news/articles';
import type { Database } from '@sluice/platform/database';
import { storedAgreement } from './coding/sample-store.js';
import { combined, figuresOf, groupedBy, sumOf } from './figures.js';
import { methodsOf } from './methods.js';
import { monthRows } from './month-rows.js';
import { readCounts, type Shows } from './read-counts.js';
import { countyRows, outletRows, type ReportFacts, reprintRows, topicRows, weekRows } from './report-rows.js';
import { countUndatedCaptures, outletsOfReport, type Selection } from './report-store.js';
import { percent } from './report-table.js';
import type { OutletRow, Report } from './report.js';

const MAX_NAMED = 5;

function named(outlets: OutletRow[], what: string, whyOf: (outlet: OutletRow) => string | null): string[] {
  if (outlets.length === 0) return [];
  const first = outlets
    .slice(0, MAX_NAMED)
    .map((outlet) => `${outlet.outlet} (${whyOf(outlet)?.replace(/\.$/, '')})`);
  const more =
    outlets.length > MAX_NAMED
      ? `, and ${outlets.length - MAX_NAMED} more that the report by outlet lists`
      : '';
  return [
    `${outlets.length} ${outlets.length === 1 ? 'outlet' : 'outlets'} ${what}: ${first.join(', ')}${more}.`,
  ];
}

function warningsOf(dataset: string, { tallies }: ReportFacts, outlets: OutletRow[]): string[] {
  const unanalysed = sumOf(tallies('model'), ({ stories, analysed }) => stories - analysed);
  const unlabelled = sumOf(tallies('outlet'), ({ topic, analysed }) => (topic ? 0 : analysed));
  return [
    ...named(
      outlets
        .filter(({ collection }) => collection !== 'complete')
        .sort((a, b) => (a.collectedShare ?? 0) - (b.collectedShare ?? 0)),
      'may have stories that were not collected',
      ({ stories, collectedShare, gaps }) =>
        stories > 0 && collectedShare! < 1 ? `${percent(collectedShare)} of its links` : gaps[0]!,
    ),
    ...named(
      outlets.filter(({ countyFips }) => !countyFips),
      'could not be placed',
      ({ placeNote }) => placeNote,
    ),
    ...named(
      outlets.filter(({ countyFips, placeNote }) => countyFips && placeNote),
      'had to be placed against the list',
      ({ placeNote }) => placeNote,
    ),
    ...(unanalysed > 0
      ? [
          `${unanalysed} stories are not analysed yet, and are left out of the shares. Run "sluice process --until-idle".`,
        ]
      : []),
    ...(unlabelled > 0
      ? [
          `${unlabelled} stories have no topic yet. Run "sluice reprocess --dataset ${dataset} --from labels".`,
        ]
      : []),
  ];
}

/** Which places get original local news, on which topics, and how complete the collection behind that is. */
export async function buildReport(database: Database, query: ReportQuery): Promise<Report> {
  const [from, until] = periodOf(query);
  const scope = await scopeOf(database, query.dataset);
  const dataset = scope.dataset!;
  const selection: Selection = [dataset.id, from, until];
  const shows: Shows = (by) => query.by === by || (query.format === 'html' && by !== 'author');
  await locateSources(database, (listed) => listed.map(locateOutlet));
  const { all, bylines, authors, months, unfetched, coverage } = await readCounts(
    database,
    scope,
    selection,
    shows,
  );
  const tallies = groupedBy(all, ({ grouping }) => grouping);
  const facts: ReportFacts = {
    // A correction may keep a label of an earlier set.
    labels: [
      ...new Set([
        ...(scope.ownLabels ?? TOPIC_LABELS),
        ...tallies('outlet').flatMap(({ topic }) => topic ?? []),
      ]),
    ],
    outlets: await outletsOfReport(database, dataset.id, [
      ...new Set(tallies('outlet').map(({ source }) => source)),
    ]),
    ...{ tallies, bylines, coverage, unfetched, from, until },
  };
  const outlets = outletRows(facts);
  const outletAt = groupedBy(outlets, ({ source }) => source);
  const totals = figuresOf(tallies('outlet'), combined(outlets), facts.labels);
  const undated = await countUndatedCaptures(database, dataset.id);
  const generatedAt = new Date();
  const trained = await activeVersion(database, scope.ownLabels ? dataset.id : null);
  const coded = await storedAgreement(database, dataset.id);
  return {
    dataset: dataset.slug,
    from: query.from ?? null,
    to: query.to ?? null,
    generatedAt,
    totals,
    warnings: [
      ...warningsOf(dataset.slug, facts, outlets),
      ...(undated > 0
        ? [
            `${undated} stories from archives have no date of publication, and count on the day when Sluice read them.`,
          ]
        : []),
    ],
    methods: methodsOf({
      dataset: dataset.slug,
      totals,
      models: tallies('model'),
      trained,
      coded,
      generatedAt,
    }),
    reprints: reprintRows(facts, outlets),
    county: countyRows(facts, outlets),
    outlet: outlets,
    topic: topicRows(facts, totals),
    week: shows('week') ? weekRows(facts, outlets) : [],
    month: shows('month') ? monthRows(facts, outlets, months) : [],
    author: authors.map(({ source, ...counts }) => ({
      source,
      outlet: outletAt(source)[0]!.outlet,
      ...counts,
      collection: outletAt(source)[0]!.collection,
    })),
  };
}
