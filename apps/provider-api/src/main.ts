import { NEWS_SCHEMA } from '@sluice/news/schema';
import { loadSettings, ServerSettings } from '@sluice/platform/config';
import { bootstrap } from '@sluice/platform/runtime';
import { SEASONS_SCHEMA } from '@sluice/seasons/schema';
import { assertSafeToBind } from './http/access.js';
import { configureApi } from './http/configure-api.js';
import { ProviderApiModule } from './provider-api.module.js';

await bootstrap('provider-api', [SEASONS_SCHEMA, NEWS_SCHEMA], () => {
  assertSafeToBind(loadSettings(ServerSettings));
  return { modules: [ProviderApiModule], configure: configureApi };
});
