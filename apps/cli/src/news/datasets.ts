import {
  DatasetSettingsRequest,
  type ImportQuery,
  InvalidInputError,
  parseRequest,
  RetryQuery,
} from '@sluice/contracts';
import {
  changeSettings,
  type Corpus,
  importCorpus,
  importList,
  openCorpus,
  retryDataset,
} from '@sluice/news/control';
import { allDatasets, checkSlug, findDataset } from '@sluice/news/datasets';
import { countStates, outletReports } from '@sluice/news/health';
import { reportDataset } from '@sluice/news/links';
import { type OutletList, readOutletList } from '@sluice/news/outlets';
import { describeError, SluiceError, UsageError } from '@sluice/platform/errors';
import { MAX_LIST_BYTES } from '@sluice/platform/files';
import { ChunkReader } from '@sluice/platform/http';
import { Outbox } from '@sluice/platform/messaging';
import { type JsonOption, printResult } from '../command-kit.js';
import { openInputFile, readInputFile } from '../inspect/inputs.js';
import { withDatabase, withServices } from '../lifecycle.js';
import {
  describeDataset,
  describeDatasets,
  describeImport,
  describeSettings,
  variableName,
} from './dataset-text.js';

const MAX_OUTLETS_SHOWN = 5000;

async function openFile(file: string, query: ImportQuery): Promise<Corpus | OutletList> {
  try {
    const input = new ChunkReader(openInputFile(file));
    return (
      (await openCorpus(input, query)) ??
      (await readOutletList(await readInputFile(file, MAX_LIST_BYTES, input), query.as, query.encoding))
    );
  } catch (error) {
    throw new SluiceError(`Cannot import ${file}: ${describeError(error)}`);
  }
}

export async function importDataset(slug: string, file: string, options: JsonOption & ImportQuery) {
  checkSlug(slug);
  const opened = await openFile(file, options);
  const report = await withServices({ modules: [] }, (app, database) =>
    'records' in opened
      ? importCorpus(database, app.get(Outbox), slug, opened)
      : importList(database, app.get(Outbox), slug, opened, options),
  );
  printResult(options, report, describeImport);
}

/** Errors name a setting both as its flag and as its variable, since either may have been typed. */
const settingName = (key: string) =>
  `${variableName(key)} (--${variableName(key).toLowerCase().replaceAll('_', '-')})`;

function readChanges(assignments: string[], flags: Record<string, unknown>): DatasetSettingsRequest {
  const assigned = assignments.map((assignment) => {
    const [, name, value] = /^([\w-]+)=(.*)$/s.exec(assignment) ?? [];
    if (!name)
      throw new UsageError(`"${assignment}" is not of the form NAME=VALUE, such as INTER_REQUEST_MIN=90.`);
    return [name.replace(/[_-]/g, ''), value] as const;
  });
  const entries = [...assigned, ...Object.entries(flags)].map(([key, value]) => {
    if (String(value).trim() === '')
      throw new UsageError(`${key} has no value. To clear a setting, give "none".`);
    return [key, /^(none|off|null)$/i.test(String(value)) ? null : value];
  });
  if (entries.length === 0)
    throw new UsageError('Give a setting to change. "sluice dataset set --help" lists them.');
  try {
    return parseRequest(DatasetSettingsRequest, Object.fromEntries(entries), { valuesAreText: true });
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const complaints = error.problems.map(({ field, message, allowed }) =>
      allowed ? message : message.replace(field, settingName(field)),
    );
    throw new UsageError(complaints.join('\n'));
  }
}

export async function setDataset(slug: string, assignments: string[], { json, ...flags }: JsonOption) {
  const changes = readChanges(assignments, flags);
  const dataset = await withDatabase((database) => changeSettings(database, slug, changes, settingName));
  printResult({ json }, dataset, describeSettings);
}

export async function listDatasets(options: JsonOption) {
  const reports = await withDatabase(async (database) => {
    const all = await allDatasets(database);
    return Promise.all(all.map((dataset) => reportDataset(database, dataset)));
  });
  printResult(options, reports, describeDatasets);
}

export async function showDataset(slug: string, options: JsonOption) {
  const report = await withDatabase(async (database) => {
    const dataset = await findDataset(database, slug);
    const [progress, { items }] = await Promise.all([
      reportDataset(database, dataset),
      outletReports(database, dataset, { page: 1, pageSize: MAX_OUTLETS_SHOWN }),
    ]);
    return {
      ...progress,
      sourceStates: countStates(items),
      sourceHealth: items,
    };
  });
  printResult(options, report, describeDataset);
}

export async function retry(slug: string, { json, ...flags }: JsonOption) {
  const query = parseRequest(RetryQuery, flags);
  const retried = await withServices({ modules: [] }, (app, database) =>
    retryDataset(database, app.get(Outbox), slug, query),
  );
  printResult({ json }, { retried }, () => `Queued ${retried} links again.`);
}
