import { parseRequest, type RollbackReport, RUN_KINDS, RunQuery } from '@sluice/contracts';
import type { Database } from '@sluice/platform/database';
import { SluiceError, UsageError } from '@sluice/platform/errors';
import { RunControl } from '@sluice/seasons/control';
import { RunStatusReader } from '@sluice/seasons/reports';
import { printNote, printResult } from '../command-kit.js';
import { textTable } from '../text-table.js';
import { resolveRun, sportOf, type SportOption } from './arguments.js';
import { assertWhole, followRuns, type SeasonApp, withSeasons } from './follow-runs.js';
import { count, findingsText, runLine, runText } from './status-text.js';

interface WaitOptions extends SportOption {
  wait?: boolean;
}

const OTHER_RUNS_SHOWN = 5;

function withRun(
  given: string | undefined,
  options: SportOption,
  work: (id: string, app: SeasonApp, database: Database) => Promise<void>,
) {
  return withSeasons(async (app, database) =>
    work((await resolveRun(database, given, options)).id, app, database),
  );
}

async function showRun(id: string, app: SeasonApp, database: Database, options: WaitOptions): Promise<void> {
  const runs = options.wait
    ? await followRuns(app, database, [id])
    : [await app.get(RunStatusReader).status(id)];
  printResult(options, runs[0]!, runText);
  if (options.wait) assertWhole(runs);
}

export function status(given: string | undefined, options: WaitOptions): Promise<void> {
  if (given !== undefined || options.wait)
    return withRun(given, options, (...run) => showRun(...run, options));
  return withSeasons(async (app) => {
    const runs = [];
    for (const kind of RUN_KINDS) {
      const query = {
        kind,
        sport: options.sport && sportOf(options),
        pageSize: kind === 'season' ? 1000 : OTHER_RUNS_SHOWN,
      };
      runs.push(...(await app.get(RunStatusReader).list(parseRequest(RunQuery, query))).items);
    }
    const lines = runs.map((run) => `${run.correlationId}  ${runLine(run)}`);
    printResult(options, runs, () => lines.join('\n') || 'No runs yet. "sluice source 2023" starts one.');
  });
}

export function verify(
  given: string | undefined,
  options: SportOption & { repair?: boolean },
): Promise<void> {
  return withRun(given, options, async (id, app, database) => {
    const control = app.get(RunControl);
    let report = await control.verify(id, options);
    const repaired = report.repairing;
    if (repaired > 0) {
      printNote(`Repairing ${count(repaired)}.`);
      await followRuns(app, database, [id]);
      report = await control.verify(id);
    }
    const { repairing: _, ...findings } = report;
    printResult(options, { correlationId: id, ...findings, repaired }, findingsText);
    if (report.passed) return;
    if (report.failedHere === 0)
      throw new SluiceError(`The run has not ended. "sluice status ${id} --wait" follows it.`);
    throw new SluiceError(
      options.repair
        ? 'Some of it failed again.'
        : `"sluice verify ${id} --repair" fetches what failed here.`,
    );
  });
}

export function control(
  action: 'pause' | 'resume' | 'cancel',
  given: string,
  options: SportOption,
): Promise<void> {
  return withRun(given, options, async (id, app) => {
    await app.get(RunControl)[action](id);
    printResult(options, await app.get(RunStatusReader).status(id), runLine);
  });
}

export function retry(given: string, options: WaitOptions): Promise<void> {
  return withRun(given, options, async (id, app, database) => {
    const retried = await app.get(RunControl).retry(id);
    if (options.wait) return showRun(id, app, database, options);
    printResult(options, { correlationId: id, retried }, () => `Requested ${count(retried)} again.`);
  });
}

function rollbackText({ dryRun, rows, documents }: RollbackReport): string {
  const tables = Object.entries({ ...rows, documents }).map(([table, removed]) => ({ table, rows: removed }));
  return `${textTable(tables)}\n${dryRun ? 'This was a dry run. Add --yes to remove these.' : 'Removed.'}`;
}

export function rollBack(
  given: string,
  options: SportOption & { yes?: boolean; dryRun?: boolean; keepDocuments?: boolean },
) {
  if (options.yes && options.dryRun) throw new UsageError('Give --yes or --dry-run, not both.');
  return withRun(given, options, async (id, app) => {
    const request = { dryRun: !options.yes, keepDocuments: options.keepDocuments ?? false };
    printResult(options, await app.get(RunControl).rollBack(id, request), rollbackText);
  });
}
