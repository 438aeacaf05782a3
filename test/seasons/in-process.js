import { vi } from 'vitest';
import { SCHEMAS } from '../../dist/apps/cli/src/schemas.js';
import { modulesOf } from '../../dist/apps/cli/src/service-catalog.js';
import { configureApi } from '../../dist/apps/provider-api/src/http/configure-api.js';
import { openDatabase } from '../../dist/libs/platform/src/database/index.js';
import { startServices } from '../../dist/libs/platform/src/runtime/index.js';
import { log } from '../../dist/libs/platform/src/telemetry/index.js';
import { createDeployment } from '../support/deployment.js';

/** The named services in the test's own process, on an embedded store. It has a deployment's `api`, `sql` and `close`. */
export async function startInProcess(names, env) {
  const deployment = await createDeployment('embedded', env);
  const unset = { DATABASE_URL: undefined, AMQP_URL: undefined };
  for (const [name, value] of Object.entries({ ...unset, ...deployment.env })) vi.stubEnv(name, value);
  log.level = 'silent';
  const database = await openDatabase(SCHEMAS);
  const services = await startServices(database, {
    names,
    modules: await modulesOf(names),
    configure: configureApi,
  });
  await services.app.listen(0, '127.0.0.1');
  deployment.url = await services.app.getUrl();
  return {
    api: deployment.api,
    sql: (text, values) => database.query(text, values),
    async close() {
      await services.stop();
      await database.close();
      await deployment.close();
      vi.unstubAllEnvs();
    },
  };
}
