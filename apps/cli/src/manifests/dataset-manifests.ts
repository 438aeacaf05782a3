import { type Dataset, PACE_VARIABLES } from '@sluice/news/datasets';
import type { Pace } from '@sluice/platform/pacing';
import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parseAllDocuments, stringify } from 'yaml';
import { labelOf, nameOf, scheduleOf } from './kubernetes-text.js';

export interface ManifestOptions {
  image: string;
  namespace: string;
  quota?: boolean;
}

interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; labels: Record<string, string> };
}

interface Container {
  args: string[];
  env?: { name: string; value: string }[];
}

interface Job extends Manifest {
  spec: {
    template: {
      spec: {
        priorityClassName?: string;
        initContainers?: Container[];
        containers: [Container];
      };
    };
  };
}

// Extraction ends at once when there is nothing to fetch, and takes up links whose pause has passed.
const EXTRACTION_SCHEDULE = '15 * * * *';

/** Fills a template's placeholders as values, so that no slug or image can change the YAML around it. */
function fromTemplate<T extends Manifest>(file: string, slug: string, options: ManifestOptions): T[] {
  const text = readFileSync(path.join(PACKAGE_ROOT, 'deploy', 'templates', file), 'utf8');
  const reviver = (key: unknown, value: unknown) => {
    if (key === 'namespace') return options.namespace;
    if (key === 'dataset') return labelOf(slug);
    if (value === 'PROCESSOR_IMAGE') return options.image;
    if (value === 'DATASET_SLUG') return slug;
    return typeof value === 'string' ? value.replace('DATASET_SLUG', nameOf(slug)) : value;
  };
  return parseAllDocuments(text).map((document) => document.toJS({ reviver }) as T);
}

function jobOf(
  type: string,
  flags: Record<string, number | null>,
  dataset: Dataset,
  options: ManifestOptions,
): Job {
  const job = fromTemplate<Job>(`dataset-${type}-job.yaml`, dataset.slug, options)[0]!;
  const pod = job.spec.template.spec;
  const [container] = pod.containers;
  container.args.push(
    ...Object.entries(flags).flatMap(([flag, value]) => (value === null ? [] : [flag, String(value)])),
  );
  container.env = Object.entries(PACE_VARIABLES).map(([setting, name]) => ({
    name,
    value: String(dataset[setting as keyof Pace]),
  }));
  if (options.quota) pod.priorityClassName = `dataset-${nameOf(dataset.slug)}`;
  return job;
}

function cronJobOf({ apiVersion, metadata, spec }: Job, schedule: string) {
  // The hourly extraction takes up what is there, and discovery keeps its own schedule.
  const { initContainers, ...pod } = spec.template.spec;
  const jobTemplate = {
    metadata: { labels: metadata.labels },
    spec: { ...spec, template: { ...spec.template, spec: pod } },
  };
  const policy = { timeZone: 'Etc/UTC', concurrencyPolicy: 'Forbid', startingDeadlineSeconds: 3600 };
  return { apiVersion, kind: 'CronJob', metadata, spec: { schedule, ...policy, jobTemplate } };
}

/** A Job of each type to run now and, if the dataset has a schedule, a CronJob of each. */
export function manifestsOf(dataset: Dataset, options: ManifestOptions): Manifest[] {
  const window = { '--max-articles': dataset.maxArticles, '--days-back': dataset.daysBack };
  const discovery = jobOf('discovery', window, dataset, options);
  const extraction = jobOf('extraction', { '--limit': dataset.batchSize }, dataset, options);
  extraction.spec.template.spec.initContainers = discovery.spec.template.spec.containers;
  const schedule = dataset.cron && scheduleOf(dataset.cron);
  return [
    ...(options.quota ? fromTemplate('dataset-quota.yaml', dataset.slug, options) : []),
    discovery,
    extraction,
    ...(schedule ? [cronJobOf(discovery, schedule), cronJobOf(extraction, EXTRACTION_SCHEDULE)] : []),
  ];
}

export function asYaml(manifests: Manifest[]): string {
  // Kubernetes reads YAML 1.1, in which a bare "no" or "1_000" is not text.
  const options = { version: '1.1', aliasDuplicateObjects: false, singleQuote: true } as const;
  return manifests.map((manifest) => stringify(manifest, options)).join('---\n');
}
