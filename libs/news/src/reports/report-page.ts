import {
  type Chart,
  countyMap,
  MAX_CHARTED,
  storiesOverTime,
  topicsByOutlet,
  whoReprintsWhom,
} from './report-charts.js';
import { percent, reportTable } from './report-table.js';
import type { Report } from './report.js';

const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 960px; margin: 2rem auto; padding: 0 1rem }
  h1 { margin-bottom: 0 } h2 { margin: 2.5rem 0 0 } p { margin: .4rem 0 } .note, dt { color: #555 }
  dl { display: flex; flex-wrap: wrap; gap: 1rem 1.6rem; margin: 1.5rem 0 } dd { margin: 0; font-size: 1.8rem; font-weight: 600 }
  .warnings { border-left: 4px solid #d95f02; background: #fff6ee; padding: .6rem 1rem .6rem 2rem; overflow-wrap: anywhere }
  .legend { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; font-size: .85rem }
  .legend i { display: inline-block; width: .8em; height: .8em; margin-right: .4em; outline: 1px solid #8c8c8c }
  .table { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-size: .85rem }
  th, td { padding: .25rem .5rem; text-align: left; border-bottom: 1px solid #ddd; vertical-align: top }
  .number { text-align: right; font-variant-numeric: tabular-nums } summary { cursor: pointer; margin-top: 1rem; font-weight: 600 }
  svg { max-width: 100%; height: auto } @media print { section { break-inside: avoid } }`;

const escaped = (value: unknown) =>
  String(value ?? '').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function section(title: string, note: string, chart: Chart | undefined, otherwise: string): string {
  const legend = chart?.legend.map(
    ([color, meaning]) => `<span><i style="background:${color}"></i>${escaped(meaning)}</span>`,
  );
  const body = chart
    ? `<p class="note">${note}</p><p class="legend">${legend!.join('')}</p>${chart.svg}`
    : `<p>${otherwise}</p>`;
  return `<section><h2>${title}</h2>${body}</section>`;
}

function table(title: string, rows: Record<string, unknown>[]): string {
  const columns = Object.keys(rows[0] ?? {});
  const isNumber = new Set(
    columns.filter((column) => rows.every((row) => /^(?:\d+%?|-)$/.test(String(row[column])))),
  );
  const cells = (tag: string, valueOf: (column: string) => unknown) =>
    `<tr>${columns.map((column) => `<${tag}${isNumber.has(column) ? ' class="number"' : ''}>${escaped(valueOf(column))}</${tag}>`).join('')}</tr>`;
  const body = rows.map((row) => cells('td', (column) => row[column]));
  return `<details><summary>${title} (${rows.length})</summary><div class="table"><table>${cells('th', String)}${body.join('\n')}</table></div></details>`;
}

/** One page that needs no script and makes no request. */
export function reportPage(report: Report): string {
  const { dataset, from, to, totals, county, warnings } = report;
  const title = `Local news in ${escaped(dataset)}`;
  const counties = county.filter(({ countyFips }) => countyFips);
  const headlines = {
    Stories: totals.stories.toLocaleString('en'),
    Original: percent(totals.originalShare),
    Local: percent(totals.localShare),
    'Counties with original news': `${counties.filter(({ originalAbout }) => originalAbout > 0).length} of ${counties.length}`,
    'Links collected': percent(totals.collectedShare),
    'Outlets with no gap': `${totals.completeOutlets} of ${totals.outlets}`,
  };
  const period = from || to ? `From ${from ?? 'the first story'} to ${to ?? 'the last story'}` : 'All dates';
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head><body>
<h1>${title}</h1><p class="note">${escaped(period)}. Made on ${report.generatedAt.toISOString().slice(0, 10)}.</p>
<dl>${Object.entries(headlines)
    .map(([name, value]) => `<div><dt>${name}</dt><dd>${value}</dd></div>`)
    .join('')}</dl>
${warnings.length > 0 ? `<ul class="warnings">${warnings.map((warning) => `<li>${escaped(warning)}</li>`).join('')}</ul>` : ''}
${section('Original stories about each county', 'Each story counts in the county of its main place. A county without a mark has no outlet in this dataset.', countyMap(report), 'No outlet could be placed. Give the list the columns city, county and state.')}
${section('Topics by outlet', `Each topic's share of the outlet's stories, for up to ${MAX_CHARTED} outlets, the busiest first.`, topicsByOutlet(report), 'There are no stories.')}
${section('Stories over time', 'A week is incomplete if an outlet has a known gap, or its listings were not read for all of that week.', storiesOverTime(report), 'There are no stories.')}
${section('Who reprints whom', 'The stories that each outlet (rows) took from each origin (columns), for the largest of both.', whoReprintsWhom(report), 'No wire story or reprint was found.')}
<section><h2>Methods</h2><p>${escaped(report.methods)}</p></section>
<h2>Tables</h2>
${Object.entries({
  county: 'Counties',
  outlet: 'Outlets',
  topic: 'Topics',
  week: 'Weeks',
  month: 'Months of each outlet, and where their stories came from',
} as const)
  .map(([by, name]) => table(name, reportTable(report, by as 'county')))
  .join('\n')}
</body></html>
`;
}
