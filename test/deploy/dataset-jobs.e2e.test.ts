import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asYaml, manifestsOf } from '../../dist/apps/cli/src/manifests/dataset-manifests.js';
import { scheduleOf } from '../../dist/apps/cli/src/manifests/kubernetes-text.js';
import { NewsSimulator } from '../../dist/apps/simulator/src/index.js';
import { DATASET_SLUG } from '../../dist/libs/contracts/src/index.js';
import { createDataset, createNewsDeployment, paced } from '../news/support.js';
import { ROOT } from '../support/cli.js';
import { MODES } from '../support/deployment.js';
import { hasTool } from '../support/tools.js';
import { containerOf, kustomized, objectsIn, podOf, startContainer } from './containers.js';

const read = (file) => readFileSync(path.join(ROOT, 'deploy', file), 'utf8');
const LEHIGH = {
  interRequestMin: 90,
  interRequestMax: 180,
  batchSleepSeconds: 420,
  captchaBackoffBase: 7200,
  captchaBackoffMax: 21600,
};

describe('dataset jobs', () => {
  let sluice, news;
  const manifests = async (...args) =>
    objectsIn((await sluice.run(['dataset', 'manifests', ...args])).stdout);
  const articlesOf = async (site) =>
    (await sluice.sql('SELECT FROM articles WHERE source = $1', [site.host])).length;
  async function run(workload, kind = 'containers') {
    const { code, stderr } = await startContainer(sluice, containerOf(workload, {}, kind)).exited;
    expect(code, stderr).toBe(0);
  }

  beforeAll(async () => {
    news = await NewsSimulator.start({ outlets: 3, articles: 4 });
    sluice = await createNewsDeployment(MODES.at(-1));
    await sluice.up('provider-api');
    const [first, second, third] = news.sites.map((site) => news.sourceList([site]));
    await createDataset(sluice, 'Small_Town', first, paced(0, { maxArticles: 2, cron: '30 4 * * 7' }));
    await createDataset(sluice, 'Plain', second, paced(0));
    await createDataset(sluice, 'Mizzou', third);
    await createDataset(sluice, 'Lehigh', third, LEHIGH);
  });
  afterAll(() => Promise.all([sluice?.close(), news?.close()]));

  it("are printed from a dataset's settings, and collect it", async () => {
    const [discovery, extraction, cronJob, hourly] = await manifests(
      'small_town',
      '--image',
      'example.org/sluice:7',
    );
    expect(discovery.metadata).toMatchObject({
      namespace: 'production',
      labels: { dataset: 'Small_Town', type: 'discovery' },
    });
    expect(discovery.spec.template.spec.containers[0].image).toBe('example.org/sluice:7');
    expect(cronJob.spec).toMatchObject({ schedule: '30 4 * * 0', jobTemplate: { spec: discovery.spec } });
    expect(podOf(hourly).initContainers).toBeUndefined();
    // The extraction Job may be the first to start.
    await run(extraction, 'initContainers');
    await run(extraction);
    expect(await articlesOf(news.sites[0])).toBe(2);
    await run(discovery);
    await run(extraction);
    expect(await articlesOf(news.sites[0])).toBe(2);
  });

  it('come from the templates by replacing two placeholders', async () => {
    const [discovery, cronJob, extraction] = ['discovery-job', 'discovery-cronjob', 'extraction-job'].map(
      (name) =>
        objectsIn(
          read(`templates/dataset-${name}.yaml`)
            .replaceAll('DATASET_SLUG', 'plain')
            .replaceAll('PROCESSOR_IMAGE', 'sluice'),
        )[0],
    );
    expect(cronJob.spec.jobTemplate.spec).toEqual(discovery.spec);
    expect(podOf(extraction).initContainers).toEqual(podOf(discovery).containers);
    await run(discovery);
    await run(extraction);
    expect(await articlesOf(news.sites[1])).toBe(4);
  });

  it.each(['Mizzou', 'Lehigh'])('have an example for %s that is what the command prints', async (slug) => {
    expect(objectsIn(read(`datasets/${slug.toLowerCase()}.yaml`))).toEqual(await manifests(slug, '--quota'));
  });

  it.runIf(hasTool('kubectl'))('have examples that Kustomize builds, each under its quota', () => {
    const objects = kustomized('deploy/datasets');
    const named = (kind, name) =>
      objects.find((object) => object.kind === kind && object.metadata.name === name);
    const job = named('Job', 'lehigh-extraction');
    expect(containerOf(job).env).toMatchObject({ INTER_REQUEST_MIN: '90', BATCH_SLEEP_SECONDS: '420' });
    const { priorityClassName } = job.spec.template.spec;
    expect(named('PriorityClass', priorityClassName)).toBeDefined();
    expect(named('ResourceQuota', 'dataset-lehigh').spec.scopeSelector.matchExpressions[0].values).toEqual([
      priorityClassName,
    ]);
  });
});

it('gives any slug valid names and labels', () => {
  const objectsOf = (slug) =>
    objectsIn(
      asYaml(
        manifestsOf(
          { slug, ...LEHIGH, cron: '0 6 * * *', maxArticles: 1, daysBack: null, batchSize: 1 },
          { image: 'i', namespace: 'n' },
        ),
      ),
    );
  const examples = ['no', '2024', '1_000', 'a-', 'DATASET_SLUG', 'PROCESSOR_IMAGE', 'x'.repeat(63)].map(
    (slug) => [slug],
  );
  fc.assert(
    fc.property(fc.stringMatching(DATASET_SLUG), (slug) => {
      for (const object of objectsOf(slug)) {
        expect(object.metadata.name).toMatch(/^[a-z0-9][a-z0-9-]{0,50}[a-z0-9]$/);
        expect(object.metadata.labels.dataset).toMatch(/^[a-z0-9]([\w-]{0,61}[a-z0-9])?$/i);
        expect(containerOf(object).command[4]).toBe(slug);
      }
    }),
    { seed: 1, numRuns: 30, examples },
  );
  expect(objectsOf('a_b')[0].metadata.name).not.toBe(objectsOf('a-b')[0].metadata.name);
});

it.each([
  ['0 0 6 * * MON-FRI', '0 6 * * MON-FRI'],
  ['0 6 * * 5-7', '0 6 * * 5-6,0'],
  ['@daily', '@daily'],
  ['0 6 L * *', undefined],
  ['0 6 * * 1#2', undefined],
])('writes the schedule %s for Kubernetes as %s', (cron, schedule) =>
  expect(scheduleOf(cron)).toBe(schedule),
);
