import { type DatasetSettingsRequest, InvalidInputError } from '@sluice/contracts';
import { type Database } from '@sluice/platform/database';
import { nextCronTime } from '@sluice/platform/work';
import { Dataset } from './dataset.entity.js';
import { lockDataset, updateDataset } from './dataset-store.js';
import { paceProblem } from './pace.js';

/** The first time after `now` that a dataset's cron expression names, in UTC. */
export function nextDiscoveryAfter(cron: string | null, now: Date): Date | null {
  return cron === null ? null : nextCronTime('cron', cron, now);
}

/** Applies checked changes. `nameOf` gives a setting the name that errors call it by. */
export function changeDatasetSettings(
  database: Database,
  slug: string,
  changes: DatasetSettingsRequest,
  nameOf: (setting: string) => string = (setting) => setting,
): Promise<Dataset> {
  return database.transaction(async (tx) => {
    const dataset = await lockDataset(tx, slug);
    for (const column of database.dataSource.getMetadata(Dataset).columns) {
      const value: unknown = Reflect.get(changes, column.propertyName);
      if (value !== undefined)
        column.setEntityValue(dataset, value ?? (column.isNullable ? null : column.default));
    }
    const problem = paceProblem(dataset, nameOf);
    if (problem) throw new InvalidInputError([problem]);
    if (changes.cron !== undefined) dataset.nextDiscoveryAt = nextDiscoveryAfter(dataset.cron, new Date());
    const { id, createdAt, ...settings } = dataset;
    await updateDataset(tx, id, settings);
    return dataset;
  });
}
