import { queueDatasetSteps, replaceWireServices, wireServicesOf } from '@sluice/news/articles';
import { findDataset } from '@sluice/news/datasets';
import { type Database, storableText } from '@sluice/platform/database';

/** Sets the names that a dataset counts as wire services, and queues its articles to be judged again if they changed. */
export async function setWireServices(database: Database, slug: string, given: string[]) {
  const dataset = await findDataset(database, slug);
  const tidy = given.map((name) => storableText(name).replace(/\s+/g, ' ').trim());
  const names = [...new Map(tidy.map((name) => [name.toLowerCase(), name])).values()];
  return database.transaction(
    async (tx) => {
      const before = await wireServicesOf(tx, dataset.id);
      const isSame = before.length === names.length && names.every((name) => before.includes(name));
      await replaceWireServices(tx, dataset.id, names);
      const queued = isSame ? 0 : await queueDatasetSteps(tx, dataset, ['cleaning'], { onlyCleaned: true });
      return { dataset: dataset.slug, names: await wireServicesOf(tx, dataset.id), queued };
    },
    { isLong: true },
  );
}
