import type { Type } from '@nestjs/common';
import { loadSettings } from '@sluice/platform/config';
import { ArticleProcessorModule } from '../../../article-processor/src/article-processor.module.js';
import { ProcessorSettings } from '../../../article-processor/src/processor-settings.js';

/** The processor, and the other services' own modules for whichever collecting steps its flags turn on. */
export async function processorModules(): Promise<Type[]> {
  const { discovery, verification, extraction } = loadSettings(ProcessorSettings);
  const modules: Type[] = [ArticleProcessorModule];
  if (discovery) {
    modules.push(
      (await import('../../../dataset-discovery/src/dataset-discovery.module.js')).DatasetDiscoveryModule,
      (await import('../../../dataset-discovery/src/first-discovery.module.js')).FirstDiscoveryModule,
      (await import('../../../tier-scheduler/src/dataset-schedules/dataset-schedules.module.js'))
        .DatasetSchedulesModule,
    );
  }
  if (verification || extraction) {
    const fetching = await import('../../../dataset-extraction/src/dataset-extraction.module.js');
    if (verification) modules.push(fetching.LinkVerificationModule);
    if (extraction) modules.push(fetching.DatasetExtractionModule);
  }
  return modules;
}
