import { labelKey } from '@sluice/contracts';
import { FOLDS, type LabelledText, TopicModel, trainOwnLabels, trainTopics } from '@sluice/news/analysis';
import {
  activateVersion,
  correctedArticles,
  correctedInDataset,
  listVersions,
  scopeOf,
  storeVersion,
} from '@sluice/news/articles';
import { storableText } from '@sluice/platform/database';
import { describeError, UsageError } from '@sluice/platform/errors';
import { MAX_LIST_BYTES } from '@sluice/platform/files';
import { readTrainingFile, type TrainingFile } from '../../../article-processor/src/topics/training-file.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { readInputFile } from '../inspect/inputs.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { figure, scoresTable } from './scores-text.js';

const MAX_SKIPPED_SHOWN = 10;
const MAX_OWN_LABELS = 50;
const BUNDLED = 'bundled';

interface TrainOptions extends JsonOption {
  dataset?: string;
  dryRun?: boolean;
  encoding?: string;
}

const rounded = (share: number) => Math.round(share * 1000) / 1000;

async function readRows(
  file: string | undefined,
  { encoding, dataset }: TrainOptions,
): Promise<TrainingFile> {
  if (file === undefined) return { rows: [], skipped: [] };
  const bytes = await readInputFile(file, MAX_LIST_BYTES).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${file}: ${describeError(error)}`);
  });
  const read = await readTrainingFile(bytes, encoding, dataset !== undefined);
  for (const { row, reason } of read.skipped.slice(0, MAX_SKIPPED_SHOWN))
    printNote(`Skipped row ${row}: ${reason}`);
  if (read.rows.length === 0)
    throw new UsageError(`${file} has no row with a known label and a title or text.`);
  return read;
}

/** "Local Gov't" and "local govt" are one label, spelled as it was first. */
function withOneSpelling(rows: LabelledText[]): LabelledText[] {
  const spellings = new Map(rows.toReversed().map(({ label }) => [labelKey(label), storableText(label)]));
  if (spellings.size < 2 || spellings.size > MAX_OWN_LABELS)
    throw new UsageError(
      `A dataset may have 2 to ${MAX_OWN_LABELS} labels of its own, and the rows have ${spellings.size}.`,
    );
  return rows.map((row) => ({ ...row, label: spellings.get(labelKey(row.label))! }));
}

export async function train(file: string | undefined, options: TrainOptions): Promise<void> {
  const { rows: fileRows, skipped } = await readRows(file, options);
  const { dataset, corrections } = await withDatabase(async (database) => {
    const { dataset } = await scopeOf(database, options.dataset);
    if (!dataset) return { corrections: await correctedArticles(database) };
    // A file with a new set of labels leaves the corrections to the old set behind.
    const kept = new Set(fileRows.map(({ label }) => labelKey(label)));
    const corrected = await correctedInDataset(database, dataset.id);
    return { dataset, corrections: corrected.filter(({ label }) => !file || kept.has(labelKey(label))) };
  });
  const rows = [...corrections, ...fileRows];
  if (rows.length < FOLDS) {
    throw new UsageError(
      `Training needs at least ${FOLDS} labelled rows or corrections, and has ${rows.length}.`,
    );
  }
  // The store is closed meanwhile: a process that owns an embedded one could not answer others while it fits.
  const training = dataset
    ? trainOwnLabels(withOneSpelling(rows), TopicModel.bundled(), `dataset${dataset.id}`)
    : trainTopics(rows, TopicModel.bundled());
  if (!options.dryRun) {
    await withDatabase((database) =>
      database.transaction((tx) => storeVersion(tx, dataset?.id ?? null, training)),
    );
  }
  const { crossValidated, baselineAccuracy } = training;
  const result = {
    version: training.model.version,
    isActive: !options.dryRun,
    rows: fileRows.length,
    corrections: corrections.length,
    folds: training.folds,
    crossValidatedAccuracy: training.crossValidatedAccuracy,
    kappa: crossValidated.kappa,
    labels: crossValidated.labels,
    bundledAccuracy: baselineAccuracy,
    skipped,
  };
  const thin = crossValidated.labels
    .filter(({ items }) => items > 0 && items < FOLDS)
    .map(({ label }) => label);
  printResult(options, result, () =>
    [
      `Fitted ${result.version} to ${result.rows} rows and ${result.corrections} corrections; ${skipped.length} rows skipped.`,
      `Cross-validated accuracy: ${figure(result.crossValidatedAccuracy)} (${result.folds} folds), kappa ${figure(result.kappa)}.${dataset ? '' : ` The bundled model scores ${figure(baselineAccuracy)} on these rows.`}`,
      scoresTable(crossValidated),
      ...(thin.length > 0
        ? [`These have under ${FOLDS} rows, too few to learn or measure: ${thin.join(', ')}.`]
        : []),
      result.isActive
        ? `It labels new articles from now on. For earlier ones: sluice reprocess --dataset ${dataset?.slug ?? 'SLUG'} --from labels`
        : 'Nothing was stored.',
    ].join('\n'),
  );
}

export async function versions(options: JsonOption & { use?: string; dataset?: string }): Promise<void> {
  const { use } = options;
  const trained = await withDatabase(async (database) => {
    const datasetId = (await scopeOf(database, options.dataset)).dataset?.id ?? null;
    if (use) await database.transaction((tx) => activateVersion(tx, datasetId, use === BUNDLED ? null : use));
    return listVersions(database, datasetId);
  });
  const bundled = {
    version: BUNDLED,
    isActive: !trained.some(({ isActive }) => isActive),
    trainingRows: null,
    crossValidatedAccuracy: null,
    createdAt: null,
  };
  const shown = trained.map((row) => ({
    ...row,
    crossValidatedAccuracy: rounded(row.crossValidatedAccuracy),
  }));
  printResult(options, [bundled, ...shown], textTable);
}
