import { parseRequest, REPORT_FORMATS, ReportQuery } from '@sluice/contracts';
import { buildReport, percent, type Report, reportFile, reportTable, reportView } from '@sluice/news/reports';
import { Readable } from 'node:stream';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { formatOf, writeOutput } from '../write-output.js';

export function describeTotals({ dataset, totals }: Pick<Report, 'dataset' | 'totals'>): string {
  const shares = `${percent(totals.originalShare)} original, ${percent(totals.localShare)} local, ${percent(totals.originalLocalShare)} both`;
  const whole = `${totals.completeOutlets} of ${totals.outlets} outlets have no gap.`;
  if (totals.stories === 0) return `${dataset}: no stories. ${whole}`;
  return `${dataset}: ${totals.stories} stories, ${shares}. They are ${percent(totals.collectedShare)} of the known links, and ${whole}`;
}

export async function report({
  json,
  output,
  ...options
}: JsonOption & { output?: string; format?: string }): Promise<void> {
  const named = formatOf({ ...options, output }, REPORT_FORMATS) ?? (output ? 'csv' : 'table');
  const format = named === 'table' && !output ? undefined : named;
  const query = parseRequest(ReportQuery, { ...options, format }, { valuesAreText: true });
  const built = await withDatabase((database) => buildReport(database, query));
  const view = reportView(built, query.by);
  const summary = [describeTotals(built), ...built.warnings].join('\n');
  if (!format) {
    return printResult(
      { json },
      view,
      () => `${view.rows.length > 0 ? `${textTable(reportTable(built, query.by))}\n\n` : ''}${summary}`,
    );
  }
  await writeOutput(
    query.format === 'json'
      ? Readable.from(`${JSON.stringify(view)}\n`)
      : await reportFile(built, query.by, query.format),
    output,
  );
  if (!output) return printNote(summary);
  printResult(
    { json },
    { file: output, format, totals: built.totals, warnings: built.warnings },
    () => `${summary}\nWrote ${output}.`,
  );
}
