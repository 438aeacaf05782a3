import type { DatasetSettingsRequest } from '@sluice/contracts';
import { changeDatasetSettings, type Dataset } from '@sluice/news/datasets';
import { requestDerivingOfListingTexts } from '@sluice/news/links';
import type { Database } from '@sluice/platform/database';

/** Saves a dataset's settings. Once it is set to pages only, extraction withdraws the texts that it has from listings. */
export async function changeSettings(
  database: Database,
  slug: string,
  changes: DatasetSettingsRequest,
  nameOf?: (setting: string) => string,
): Promise<Dataset> {
  const dataset = await changeDatasetSettings(database, slug, changes, nameOf);
  if (changes.pagesOnly) await requestDerivingOfListingTexts(database, { datasetId: dataset.id });
  return dataset;
}
