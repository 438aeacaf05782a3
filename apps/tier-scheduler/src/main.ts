import { NEWS_SCHEMA } from '@sluice/news/schema';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { TierSchedulerModule } from './tier-scheduler.module.js';

await bootstrap('tier-scheduler', [SEASONS_SCHEMA, NEWS_SCHEMA], () => ({ modules: [TierSchedulerModule] }));
