import { findDataset } from '@sluice/news/datasets';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { asYaml, type ManifestOptions, manifestsOf } from './dataset-manifests.js';
import { scheduleOf } from './kubernetes-text.js';

export async function printManifests(slug: string, options: ManifestOptions & JsonOption): Promise<void> {
  const dataset = await withDatabase((database) => findDataset(database, slug));
  if (dataset.cron && !scheduleOf(dataset.cron)) {
    printNote(`Kubernetes cannot express the schedule "${dataset.cron}", so there are no CronJobs.`);
  }
  const items = manifestsOf(dataset, options);
  printResult(options, { apiVersion: 'v1', kind: 'List', items }, () => asYaml(items).trimEnd());
}
