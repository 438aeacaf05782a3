import type { ReportQuery } from '@sluice/contracts';
import { snakeCase } from '@sluice/platform/database';
import { exportTable, type Row } from '@sluice/platform/files';
import { Readable } from 'node:stream';
import type { Figures, Report } from './report.js';

type By = ReportQuery['by'];

const FIGURES =
  'stories collection collectedShare outlets completeOutlets missedLinks waitingLinks judged original wire reprint originalShare ' +
  'located local noPlace localShare originalLocal originalLocalShare';

const FIELDS: Record<By, string> = {
  county: `countyFips county state ${FIGURES} storiesAbout originalAbout`,
  outlet: `source outlet city county state countyFips latitude longitude placeNote ${FIGURES} outletState gaps bylines staffStories agencyStories`,
  topic: `topic share ${FIGURES}`,
  week: `week ${FIGURES}`,
  month: 'source outlet month stories live wayback commoncrawl warc collection searched',
  author: 'source outlet author kind stories collection original',
};

const TEXT_FIELD =
  /^(?:countyFips|county|state|source|outlet|city|placeNote|collection|outletState|gaps|topic|week|month|searched|author|kind)$/;
const typeOf = (field: string) =>
  TEXT_FIELD.test(field) ? 'text' : /share$|itude$/i.test(field) ? 'float8' : 'int4';
const columnOf = (label: string) =>
  `topic_${label
    .toLowerCase()
    .replaceAll('&', ' and ')
    .match(/[\p{L}\d]+/gu)
    ?.join('_')}`;

/** One view of a report, as REST and `--json` give it. */
export function reportView({ county, outlet, topic, week, month, author, ...common }: Report, by: By) {
  return { ...common, by, rows: { county, outlet, topic, week, month, author }[by] };
}

export async function reportFile(
  report: Report,
  by: By,
  format: Exclude<ReportQuery['format'], 'json'>,
): Promise<Readable> {
  if (format === 'html') return Readable.from((await import('./report-page.js')).reportPage(report));
  const fields = FIELDS[by].split(' ');
  const labels = ['topic', 'month', 'author'].includes(by) ? [] : Object.keys(report.totals.topics);
  const columns = [
    ...fields.map((field) => ({ name: snakeCase(field), type: typeOf(field) })),
    ...labels.flatMap((label) => [
      { name: columnOf(label), type: 'int4' },
      { name: `${columnOf(label)}_share`, type: 'float8' },
    ]),
  ];
  const rows = report[by].map((row): Row => {
    const values = [
      ...fields.map((field) => Reflect.get(row, field) as unknown),
      ...labels.flatMap((label) => Object.values((row as Figures).topics[label]!)),
    ];
    return Object.fromEntries(
      values.map((value, i) => [columns[i]!.name, Array.isArray(value) ? value.join('; ') : value]),
    );
  });
  return exportTable(format, { columns, pages: [rows] });
}
