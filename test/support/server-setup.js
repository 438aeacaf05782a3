import { findPostgres, findRabbit, startPostgres, startRabbit } from './private-servers.js';
import { skippedChecks } from './tools.js';

/** Starts the servers that all tests share, unless SLUICE_TEST_* names running ones. */
export default async function setUp() {
  const { env } = process;
  const started = [];
  const skipped = skippedChecks();

  const isGiven = env.SLUICE_TEST_DATABASE_URL && env.SLUICE_TEST_AMQP_URL && env.SLUICE_TEST_MANAGEMENT_URL;
  const missing = [!findPostgres() && 'PostgreSQL', !findRabbit() && 'RabbitMQ']
    .filter(Boolean)
    .join(' and ');
  const notice = `${missing} not installed: the suites on real servers are skipped, and only the embedded ones run.`;
  if (!isGiven && missing) {
    if (env.SLUICE_TEST_REQUIRE_SERVERS)
      throw new Error(`${missing} not installed, but this run requires them.`);
    console.warn(`\n${notice}\n`);
  } else if (!isGiven) {
    const [postgres, rabbit] = await Promise.all([startPostgres(), startRabbit()]);
    started.push(postgres, rabbit);
    env.SLUICE_TEST_DATABASE_URL = postgres.url;
    env.SLUICE_TEST_AMQP_URL = rabbit.url;
    env.SLUICE_TEST_MANAGEMENT_URL = rabbit.managementUrl;
  }

  return async () => {
    await Promise.all(started.map((server) => server.stop()));
    if (!isGiven && missing) skipped.unshift(notice);
    console.warn(skipped.map((line) => `${line}\n`).join(''));
  };
}
