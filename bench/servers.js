import { findPostgres, findRabbit, startPostgres, startRabbit } from '../test/support/private-servers.js';

/**
 * Runs `use` with private servers, unless SLUICE_TEST_* names running ones.
 * Unlike the tests' PostgreSQL, this one syncs each commit to disk.
 */
export async function withServers(use) {
  if (process.env.SLUICE_TEST_AMQP_URL) return use();
  if (!findPostgres() || !findRabbit())
    throw new Error('The benchmarks need PostgreSQL and RabbitMQ installed.');
  const [postgres, rabbit] = await Promise.all([startPostgres({ durable: true }), startRabbit()]);
  process.env.SLUICE_TEST_DATABASE_URL = postgres.url;
  process.env.SLUICE_TEST_AMQP_URL = rabbit.url;
  process.env.SLUICE_TEST_MANAGEMENT_URL = rabbit.managementUrl;
  try {
    return await use();
  } finally {
    await Promise.all([postgres.stop(), rabbit.stop()]);
  }
}
