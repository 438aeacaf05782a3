import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { AnalysisThread } from './analysis/analysis-thread.js';
import { ProcessorSettings } from './processor-settings.js';
import { Announcer } from './processing/announcer.js';
import { ProcessorController } from './processing/processor.controller.js';
import { Processor, STEPS } from './processing/processor.js';
import type { Step } from './processing/step.js';
import { STEP_CLASSES } from './steps.js';

/** The processor at rest, for commands that drive it themselves. */
@Module({
  providers: [
    settingsProvider(ProcessorSettings),
    AnalysisThread,
    Announcer,
    ...STEP_CLASSES,
    { provide: STEPS, inject: STEP_CLASSES, useFactory: (...steps: Step[]) => steps },
    Processor,
  ],
  exports: [Processor, ProcessorSettings],
})
export class ProcessingModule {}

/** The continuous service. */
@Module({ imports: [ProcessingModule], controllers: [ProcessorController] })
export class ArticleProcessorModule {}
