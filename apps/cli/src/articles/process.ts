import { parseRequest, PROCESSING_STEPS, type ProcessingStep, ReprocessRequest } from '@sluice/contracts';
import { backlogs } from '@sluice/news/articles';
import { queueReprocessing } from '@sluice/news/control';
import { loadSettings } from '@sluice/platform/config';
import { findDataset } from '@sluice/news/datasets';
import type { Database } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { stopSignal } from '@sluice/platform/work';
import { ProcessingModule } from '../../../article-processor/src/article-processor.module.js';
import { ProcessorSettings } from '../../../article-processor/src/processor-settings.js';
import { Processor } from '../../../article-processor/src/processing/processor.js';
import { CopiesModule } from '../../../dataset-extraction/src/dataset-extraction.module.js';
import { CopyReader } from '../../../dataset-extraction/src/copy-reader.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withServices } from '../lifecycle.js';
import { textTable } from '../text-table.js';

const PROGRESS_EVERY_MS = 5000;

interface StepReport {
  step: ProcessingStep;
  done: number;
  setAside: number;
  waiting: number;
}

async function drain(
  processor: Processor,
  database: Database,
  stop: AbortSignal,
  dataset?: string,
): Promise<StepReport[]> {
  const progress = setInterval(() => {
    const started = Object.entries(processor.totals).filter(([, { done }]) => done > 0);
    if (started.length > 0) printNote(started.map(([step, { done }]) => `${step} ${done}`).join(', '));
  }, PROGRESS_EVERY_MS);
  await processor.drain(stop, dataset).finally(() => clearInterval(progress));
  if (stop.aborted)
    throw new SluiceError('Stopped early. "sluice process --until-idle" carries on from here.');
  const left = (await backlogs(database)).filter(
    (backlog) => (dataset ?? backlog.dataset) === backlog.dataset,
  );
  return PROCESSING_STEPS.map((step) => ({
    step,
    ...processor.totals[step],
    waiting: left.reduce((sum, backlog) => sum + (backlog.step === step ? backlog.waiting : 0), 0),
  }));
}

function describe({ steps }: { steps: StepReport[] }): string {
  const active = steps.filter(({ done, setAside, waiting }) => done + setAside + waiting > 0);
  if (active.length === 0) return 'No article was waiting.';
  const table = textTable(
    active.map(({ step, done, setAside, waiting }) => ({ step, done, 'set aside': setAside, waiting })),
  );
  return active.some(({ setAside }) => setAside > 0)
    ? `${table}\nFor the reasons: sluice sql "SELECT * FROM article_tasks WHERE failure IS NOT NULL"`
    : table;
}

export async function processUntilIdle(options: JsonOption): Promise<void> {
  const settings = loadSettings(ProcessorSettings);
  const stop = stopSignal();
  const collects = settings.discovery || settings.verification || settings.extraction;
  const collection = collects ? await import('./collect-once.js') : undefined;
  printNote(settings.describe());
  await withServices(
    { modules: [ProcessingModule, ...(collection?.COLLECTION_MODULES ?? [])] },
    async (app, database) => {
      const collected = await collection?.collectOnce(app, settings, stop);
      printResult(
        options,
        { ...collected, steps: await drain(app.get(Processor), database, stop) },
        describe,
      );
    },
  );
}

export async function reprocess(
  options: JsonOption & { dataset: string; source?: string; from: string },
): Promise<void> {
  const { from } = parseRequest(ReprocessRequest, { dataset: options.dataset, from: options.from });
  const stop = stopSignal();
  await withServices({ modules: [ProcessingModule, CopiesModule] }, async (app, database) => {
    const queued = await queueReprocessing(database, options.dataset, from, options.source);
    const { dataset, source, rejectedPages } = queued;
    printNote(`Reprocessing ${queued.articles} articles of ${dataset} from ${queued.from}.`);
    let recovered = 0;
    const scope = { datasetId: (await findDataset(database, dataset)).id, source };
    if (rejectedPages > 0)
      await app
        .get(CopyReader)
        .readAll(scope, (_, status) => (recovered += Number(status === 'extracted')), stop);
    printResult(
      options,
      { ...queued, recovered, steps: await drain(app.get(Processor), database, stop, dataset) },
      (report) =>
        rejectedPages > 0
          ? `${describe(report)}\nRecovered ${recovered} articles from ${rejectedPages} rejected pages.`
          : describe(report),
    );
  });
}
