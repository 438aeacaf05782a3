import { describeError } from '@sluice/config';
import { type DatasetSettingsRequest, InvalidInputError } from '@sluice/contracts';
import { type Database, Dataset } from '@sluice/database';
import { CronExpressionParser } from 'cron-parser';
import { findDataset } from './find-dataset.js';
import { paceProblem } from './pace.js';

/** The first time after `now` that a dataset's cron expression names, in UTC. */
export function nextDiscoveryAfter(cron: string | null, now: Date): Date | null {
  if (cron === null) return null;
  try {
    if (!/^@\w+$|^\S+(?:\s+\S+){4,5}$/.test(cron.trim())) throw new Error('it needs five fields');
    return CronExpressionParser.parse(cron.trim(), { currentDate: now, tz: 'UTC' }).next().toDate();
  } catch (error) {
    throw InvalidInputError.of(
      'cron',
      `must be a cron expression such as "0 6 * * *": ${describeError(error)}`,
    );
  }
}

/** Applies checked changes. `nameOf` gives a setting the name that errors call it by. */
export function changeDatasetSettings(
  database: Database,
  slug: string,
  changes: DatasetSettingsRequest,
  nameOf: (setting: string) => string = (setting) => setting,
): Promise<Dataset> {
  return database.transaction(async (tx) => {
    const { id } = await findDataset(tx, slug);
    const dataset = await tx.manager.findOneOrFail(Dataset, {
      where: { id },
      lock: { mode: 'for_no_key_update' },
    });
    for (const column of database.dataSource.getMetadata(Dataset).columns) {
      const value: unknown = Reflect.get(changes, column.propertyName);
      if (value !== undefined)
        column.setEntityValue(dataset, value ?? (column.isNullable ? null : column.default));
    }
    const problem = paceProblem(dataset, nameOf);
    if (problem) throw new InvalidInputError([problem]);
    if (changes.cron !== undefined) dataset.nextDiscoveryAt = nextDiscoveryAfter(dataset.cron, new Date());
    return tx.manager.save(dataset);
  });
}
