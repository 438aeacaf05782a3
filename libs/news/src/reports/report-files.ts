import type { Estimate, Figures, ReportQuery, TopicRow } from '@sluice/contracts';
import { snakeCase } from '@sluice/platform/database';
import { exportTable, type TypedColumn } from '@sluice/platform/files';
import { Readable } from 'node:stream';
import type { Report, ViewName } from './build-report.js';

const FIGURES =
  'stories collection collectedShare outlets completeOutlets missedLinks waitingLinks judged original wire reprint originalShare ' +
  'located local noPlace localShare originalLocal originalLocalShare';

/** Programs rely on the order of the columns, so these follow the topics. */
const KINDS = 'originalWithEvidence obituaries opinion pressReleases notices originalLocalNonNews';

const FIELDS: Record<ViewName, string> = {
  county: `countyFips county state ${FIGURES} storiesAbout originalAbout`,
  outlet: `source outlet city county state countyFips latitude longitude placeNote ${FIGURES} outletState gaps bylines staffStories agencyStories`,
  group: `group sources ${FIGURES}`,
  topic: `topic share ${FIGURES} ${KINDS}`,
  week: `week ${FIGURES}`,
  month: 'source outlet month stories live wayback commoncrawl warc collection searched corpus',
  author: 'source outlet author kind stories collection original',
};

const TEXT_FIELD =
  /^(?:countyFips|county|state|sources?|group|outlet|city|placeNote|collection|outletState|gaps|topic|week|month|searched|author|kind)$/;

interface Column<Row> extends TypedColumn {
  valueIn: (row: Row) => unknown;
}

const fieldColumns = (fields: string): Column<object>[] =>
  fields.split(' ').map((field) => ({
    name: snakeCase(field),
    type: TEXT_FIELD.test(field) ? 'text' : /share$|itude$/i.test(field) ? 'float8' : 'int4',
    valueIn(row) {
      const value: unknown = Reflect.get(row, field);
      return Array.isArray(value) ? value.join('; ') : value;
    },
  }));

const estimateColumns = <Row>(
  name: string,
  estimateIn: (row: Row) => Estimate | null | undefined,
): Column<Row>[] =>
  Object.entries({ corrected: 'share', low: 'low', high: 'high' } as const).map(([suffix, part]) => ({
    name: `${name}_${suffix}`,
    type: 'float8',
    valueIn: (row) => estimateIn(row)?.[part] ?? null,
  }));

const topicName = (label: string) =>
  `topic_${label
    .toLowerCase()
    .replaceAll('&', ' and ')
    .match(/[\p{L}\d]+/gu)
    ?.join('_')}`;

function figureColumns({ totals }: Report): Column<Figures>[] {
  const labels = Object.keys(totals.topics);
  const counted = labels.flatMap((label): Column<Figures>[] => [
    { name: topicName(label), type: 'int4', valueIn: ({ topics }) => topics[label]!.stories },
    { name: `${topicName(label)}_share`, type: 'float8', valueIn: ({ topics }) => topics[label]!.share },
  ]);
  const corrected = [
    ...fieldColumns('coded'),
    ...(['original', 'local', 'originalLocal'] as const).flatMap((name) =>
      estimateColumns<Figures>(`${snakeCase(name)}_share`, ({ estimates }) => estimates?.[name]),
    ),
    ...labels.flatMap((label) =>
      estimateColumns<Figures>(`${topicName(label)}_share`, ({ estimates }) => estimates?.topics?.[label]),
    ),
  ];
  return [...counted, ...fieldColumns(KINDS), ...(totals.estimates ? corrected : [])];
}

function columnsOf(report: Report): Column<never>[] {
  const own = fieldColumns(FIELDS[report.view]);
  if (report.view === 'group') own[0]!.name = `list_${report.by}`;
  if (report.view === 'month' || report.view === 'author') return own;
  if (report.view !== 'topic') return [...own, ...figureColumns(report)];
  return report.totals.estimates
    ? [...own, ...estimateColumns<TopicRow>('share', ({ estimate }) => estimate)]
    : own;
}

export async function reportFile(
  report: Report,
  format: Exclude<ReportQuery['format'], 'json'>,
): Promise<Readable> {
  if (format === 'html') return Readable.from((await import('./report-page.js')).reportPage(report));
  const columns = columnsOf(report);
  const rows = report[report.view].map((row) =>
    Object.fromEntries(columns.map(({ name, valueIn }) => [name, valueIn(row as never)])),
  );
  return exportTable(format, { columns, pages: [rows] });
}
