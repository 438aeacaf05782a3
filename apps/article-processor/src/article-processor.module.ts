import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { AnalysisThread } from './analysis/analysis-thread.js';
import { CleaningStep } from './cleaning/cleaning.step.js';
import { EntitiesStep } from './entities/entities.step.js';
import { ExtractionStep } from './extraction/extraction.step.js';
import { ProcessorSettings } from './processor-settings.js';
import { LabelsStep } from './topics/labels.step.js';
import { Announcer } from './processing/announcer.js';
import { ProcessorController } from './processing/processor.controller.js';
import { Processor, STEPS } from './processing/processor.js';
import type { Step } from './processing/step.js';

const STEPS_IN_ORDER = [ExtractionStep, CleaningStep, LabelsStep, EntitiesStep];

/** The processor at rest, for commands that drive it themselves. */
@Module({
  providers: [
    settingsProvider(ProcessorSettings),
    AnalysisThread,
    Announcer,
    ...STEPS_IN_ORDER,
    { provide: STEPS, inject: STEPS_IN_ORDER, useFactory: (...steps: Step[]) => steps },
    Processor,
  ],
  exports: [Processor, ProcessorSettings],
})
export class ProcessingModule {}

/** The continuous service. */
@Module({ imports: [ProcessingModule], controllers: [ProcessorController] })
export class ArticleProcessorModule {}
