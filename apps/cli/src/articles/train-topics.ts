import { FOLDS, TopicModel, trainTopics } from '@sluice/news/analysis';
import { activateVersion, correctedArticles, listVersions, storeVersion } from '@sluice/news/articles';
import { describeError, UsageError } from '@sluice/platform/errors';
import { MAX_LIST_BYTES } from '@sluice/platform/files';
import { readTrainingFile, type TrainingFile } from '../../../article-processor/src/topics/training-file.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { readInputFile } from '../inspect/inputs.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';

const MAX_SKIPPED_SHOWN = 10;
const BUNDLED = 'bundled';

const rounded = (share: number) => Math.round(share * 1000) / 1000;

async function readRows(file: string | undefined, encoding?: string): Promise<TrainingFile> {
  if (file === undefined) return { rows: [], skipped: [] };
  const bytes = await readInputFile(file, MAX_LIST_BYTES).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${file}: ${describeError(error)}`);
  });
  const read = await readTrainingFile(bytes, encoding);
  for (const { row, reason } of read.skipped.slice(0, MAX_SKIPPED_SHOWN))
    printNote(`Skipped row ${row}: ${reason}`);
  if (read.rows.length === 0)
    throw new UsageError(`${file} has no row with a known label and a title or text.`);
  return read;
}

export async function train(
  file: string | undefined,
  options: JsonOption & { dryRun?: boolean; encoding?: string },
): Promise<void> {
  const { rows: fileRows, skipped } = await readRows(file, options.encoding);
  const corrections = await withDatabase(correctedArticles);
  const rows = [...fileRows, ...corrections];
  if (rows.length < FOLDS) {
    throw new UsageError(
      `Training needs at least ${FOLDS} labelled rows or corrections, and has ${rows.length}.`,
    );
  }
  // The store is closed meanwhile: a process that owns an embedded one could not answer others while it fits.
  const training = trainTopics(rows, TopicModel.bundled());
  if (!options.dryRun) {
    await withDatabase((database) => database.transaction((tx) => storeVersion(tx, training, rows.length)));
  }
  const result = {
    version: training.model.version,
    isActive: !options.dryRun,
    rows: fileRows.length,
    corrections: corrections.length,
    folds: training.folds,
    crossValidatedAccuracy: rounded(training.crossValidatedAccuracy),
    bundledAccuracy: rounded(training.baselineAccuracy),
    skipped,
  };
  printResult(options, result, () =>
    [
      `Fitted ${result.version} to ${result.rows} rows and ${result.corrections} corrections; ${skipped.length} rows skipped.`,
      `Cross-validated accuracy: ${result.crossValidatedAccuracy.toFixed(3)} (${result.folds} folds). The bundled model scores ${result.bundledAccuracy.toFixed(3)} on these rows.`,
      result.isActive
        ? 'It labels new articles from now on. For earlier ones: sluice reprocess --dataset SLUG --from labels'
        : 'Nothing was stored.',
    ].join('\n'),
  );
}

export async function versions(options: JsonOption & { use?: string }): Promise<void> {
  const { use } = options;
  const trained = await withDatabase(async (database) => {
    if (use) await database.transaction((tx) => activateVersion(tx, use === BUNDLED ? null : use));
    return listVersions(database);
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
