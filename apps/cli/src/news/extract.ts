import type { OutletSummary } from '@sluice/contracts';
import { Archives, capturesWaiting } from '@sluice/news/archives';
import { loadCrawlConfig } from '@sluice/news/crawling';
import { findDataset, outletKey } from '@sluice/news/datasets';
import { stopSignal } from '@sluice/platform/work';
import { ExtractionModule } from '../../../dataset-extraction/src/dataset-extraction.module.js';
import { Extraction, type ExtractionReport } from '../../../dataset-extraction/src/extraction.js';
import type { ExtractionTally } from '../../../dataset-extraction/src/tally.js';
import { describeWaitingCaptures } from '../archives/archive-text.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withServices } from '../lifecycle.js';
import { describeLeftovers, describeTroubles, outletsInTrouble } from './job-text.js';

export interface ExtractOptions extends JsonOption {
  dataset: string;
  source?: string;
  limit?: number;
  batches?: number;
}

const PROGRESS_EVERY_MS = 10_000;

function describeTally({ extracted, notExtracted }: ExtractionTally): string {
  const others = Object.entries(notExtracted).map(
    ([status, count]) => `${status === 'article' ? 'failed for now' : status}: ${count}`,
  );
  return `${extracted} articles extracted${others.length > 0 ? ` (${others.join(', ')})` : ''}`;
}

function describe(report: ExtractionReport & { troubles: OutletSummary[] }): string {
  const { dataset, verified, rejected } = report;
  return [
    `${dataset}: ${verified} links verified and ${rejected} turned down; ${describeTally(report)}.`,
    ...describeTroubles(report),
    ...describeLeftovers(report),
  ].join('\n');
}

export async function extract(options: ExtractOptions): Promise<void> {
  // Bad variables are refused before the store is opened.
  loadCrawlConfig();
  const signal = stopSignal();
  let notedAt = Date.now();
  const onProgress = (tally: ExtractionTally) => {
    if (Date.now() - notedAt < PROGRESS_EVERY_MS) return;
    notedAt = Date.now();
    printNote(`So far: ${describeTally(tally)}`);
  };
  const report = await withServices({ modules: [ExtractionModule] }, async (app, database) => {
    const dataset = await findDataset(database, options.dataset);
    const done = await app.get(Extraction).run(dataset, { ...options, signal, onProgress });
    const scope = { datasetId: dataset.id, source: await outletKey(database, dataset, options.source) };
    return {
      ...done,
      archives: await capturesWaiting(app.get(Archives), scope),
      troubles: await outletsInTrouble(database, dataset, options.source),
    };
  });
  printResult(options, report, () =>
    [describe(report), ...describeWaitingCaptures(report.archives)].join('\n'),
  );
  if (signal.aborted) process.exitCode = 1;
}
