import { NEWS_SCHEMA } from '@sluice/news/schema';
import { PLATFORM_SCHEMA } from '@sluice/platform/schema';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';

/** Both jobs share one database, and whichever process starts first migrates all of it. */
export const SCHEMAS = [PLATFORM_SCHEMA, SEASONS_SCHEMA, NEWS_SCHEMA];
