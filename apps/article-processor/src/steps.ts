import type { Type } from '@nestjs/common';
import { CleaningStep } from './cleaning/cleaning.step.js';
import { EntitiesStep } from './entities/entities.step.js';
import { ExtractionStep } from './extraction/extraction.step.js';
import type { Step } from './processing/step.js';
import { LabelsStep } from './topics/labels.step.js';

/** The processor's steps, each after the one that it follows. */
export const STEP_CLASSES: Type<Step>[] = [ExtractionStep, CleaningStep, LabelsStep, EntitiesStep];
