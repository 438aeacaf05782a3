import { parseRequest, REPORT_FORMATS, ReportQuery } from '@sluice/contracts';
import {
  buildReport,
  describeKinds,
  percent,
  type Report,
  reportFile,
  reportTable,
  reportView,
  shareText,
} from '@sluice/news/reports';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { fileFormatOf, showView, type ViewOptions } from './view-output.js';

export function describeTotals({
  dataset,
  totals,
  period,
}: Pick<Report, 'dataset' | 'totals' | 'period'>): string {
  const { estimates } = totals;
  const shares = [
    `${shareText(totals.originalShare, estimates?.original)} original`,
    `${shareText(totals.localShare, estimates?.local)} local`,
    `${shareText(totals.originalLocalShare, estimates?.originalLocal)} original local news`,
  ];
  const whole = `${totals.completeOutlets} of ${totals.outlets} outlets are proved complete from ${period.from} to ${period.to}.`;
  if (totals.stories === 0) return `${dataset}: no stories. ${whole}`;
  return `${dataset}: ${totals.stories} stories, ${shares.join(', ')}.\n${percent(totals.collectedShare)} of the known links gave a story, and ${whole}`;
}

export async function report({
  json,
  output,
  search,
  ...options
}: ViewOptions & { search?: string }): Promise<void> {
  const format = fileFormatOf({ ...options, output }, REPORT_FORMATS);
  const query = parseRequest(ReportQuery, { ...options, format, q: search }, { valuesAreText: true });
  const built = await withDatabase((database) => buildReport(database, query));
  const { totals, period, correction, warnings } = built;
  const shares = totals.stories > 0 ? [describeKinds(built), correction] : [];
  await showView(
    { json, output, format },
    {
      json: reportView(built),
      table: () => textTable(reportTable(built)),
      file: query.format === 'json' ? undefined : await reportFile(built, query.format),
      summary: [describeTotals(built), ...shares, ...warnings].join('\n'),
      outcome: { totals, period, correction, warnings },
    },
  );
}
