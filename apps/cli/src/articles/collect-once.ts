import type { INestApplicationContext } from '@nestjs/common';
import type { Leftovers } from '@sluice/news/crawling';
import { allDatasets, type Dataset } from '@sluice/news/datasets';
import { Database } from '@sluice/platform/database';
import type { ProcessorSettings } from '../../../article-processor/src/processor-settings.js';
import { DiscoveryModule } from '../../../dataset-discovery/src/dataset-discovery.module.js';
import { Discovery } from '../../../dataset-discovery/src/discovery.js';
import { ExtractionModule } from '../../../dataset-extraction/src/dataset-extraction.module.js';
import { Extraction } from '../../../dataset-extraction/src/extraction.js';
import { LinkVerifier } from '../../../dataset-extraction/src/verification/link-verifier.js';
import { printNote } from '../command-kit.js';
import { describeLeftovers } from '../news/job-text.js';

export const COLLECTION_MODULES = [DiscoveryModule, ExtractionModule];

interface Collected {
  dataset: string;
  discovered: number;
  verified: number;
  extracted: number;
}

async function collect(
  app: INestApplicationContext,
  steps: ProcessorSettings,
  dataset: Dataset,
  signal: AbortSignal,
): Promise<Collected> {
  const result = { dataset: dataset.slug, discovered: 0, verified: 0, extracted: 0 };
  let leftovers: Leftovers | undefined;
  if (steps.discovery) {
    const report = (leftovers = await app.get(Discovery).run(dataset, { signal }));
    result.discovered = report.discovered;
  }
  while (steps.verification && !signal.aborted) {
    const { articles, others } = await app.get(LinkVerifier).verifyBatch(dataset.id);
    if (articles + others === 0) break;
    result.verified += articles;
  }
  if (steps.extraction) {
    const report = (leftovers = await app.get(Extraction).run(dataset, { signal, skipsVerification: true }));
    result.extracted = report.extracted;
  }
  printNote(
    `${dataset.slug}: ${result.discovered} links discovered, ${result.verified} verified, ${result.extracted} articles extracted.`,
  );
  if (leftovers) describeLeftovers(leftovers).forEach(printNote);
  return result;
}

/** Runs the enabled collecting steps once, for all datasets side by side, each at its own pace. */
export async function collectOnce(
  app: INestApplicationContext,
  steps: ProcessorSettings,
  signal: AbortSignal,
): Promise<{ datasets: Collected[] }> {
  const jobs = (await allDatasets(app.get(Database))).map((dataset) => collect(app, steps, dataset, signal));
  // One dataset's failure must not close the store under the others.
  await Promise.allSettled(jobs);
  return { datasets: await Promise.all(jobs) };
}
