import { existsSync } from 'node:fs';
import path from 'node:path';

/** The programs that check the console, a pooled database, deploy/ and docker-compose.yml. */
const TOOLS = ['chromium', 'docker-compose', 'kubectl', 'pgbouncer', 'prometheus', 'promtool', 'wget'];

export const toolPath = (name) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(existsSync);

export const hasTool = (name) => toolPath(name) !== undefined;

/** What this machine cannot test, in words. Throws instead if the run requires the tools. */
export function skippedChecks() {
  const missing = TOOLS.filter((name) => !hasTool(name)).join(', ');
  if (missing && process.env.SLUICE_TEST_REQUIRE_TOOLS)
    throw new Error(`${missing} not installed, but this run requires them.`);
  return [
    missing && `${missing} not installed: the checks that use them are skipped.`,
    !process.env.SLUICE_TEST_DELAYED_AMQP_URL &&
      'SLUICE_TEST_DELAYED_AMQP_URL is unset: the bus contract is not run on a broker with the delayed-message plugin.',
  ].filter(Boolean);
}
