import type { Type } from '@nestjs/common';
import { ArticleProcessorModule } from '../../../article-processor/src/article-processor.module.js';

export async function processorModules(): Promise<Type[]> {
  return [ArticleProcessorModule];
}
