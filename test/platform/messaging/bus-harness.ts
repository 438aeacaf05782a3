import 'reflect-metadata';
import { Controller, Module } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues, SeasonEvents, SeasonQueues } from '@sluice/contracts';
import { openDatabase } from '@sluice/platform/database';
import { Bus, connectToBroker, DeadLetters, message, Outbox } from '@sluice/platform/messaging';
import { startServices } from '@sluice/platform/runtime';
import { log } from '@sluice/platform/telemetry';
import { randomUUID } from 'node:crypto';
import { vi } from 'vitest';
import { cuttableProxy } from '../../support/cuttable-proxy.js';
import { createDeployment } from '../../support/deployment.js';
import { until } from '../../support/until.js';
import { SCHEMAS } from '../../../apps/cli/src/schemas.js';

export const QUEUE = SeasonQueues.documentsToFetch;

export const request = (id, correlationId = randomUUID()) =>
  message(
    SeasonEvents.documentRequested,
    {
      id,
      provider: 'Espn',
      sport: 'FootballNcaa',
      seasonYear: 2023,
      documentType: 'Venue',
      parentId: null,
      uri: `/venues/${id}`,
    },
    { correlationId },
  );

/** A service whose handlers write a row for each message, and fail on the ids in `failing`. */
function recordingModule(failing, attempts) {
  @Controller()
  class Recorder {
    @EventPattern(QUEUE.name)
    async documents(@Payload() batch, @Ctx() tx) {
      for (const { payload } of batch) {
        await tx.query('INSERT INTO effects (id) VALUES ($1)', [payload.id]);
        if (payload.id === 'endless') {
          // A hundredth of the limit that is in force, to spare the test the wait. No limit stays no limit.
          await tx.query(
            `SELECT set_config(name, (setting::int / 100)::text, true) FROM pg_settings WHERE name = 'statement_timeout'`,
          );
          await tx.query('SELECT pg_sleep(600)');
        }
        if (!failing.has(payload.id)) continue;
        if (batch.length === 1) attempts.push({ id: payload.id, at: Date.now() });
        throw new Error(`No luck with ${payload.id}`);
      }
    }

    @EventPattern(NewsQueues.discovery.name)
    async datasets(@Payload() batch, @Ctx() tx) {
      for (const { payload } of batch)
        await tx.query('INSERT INTO effects (id) VALUES ($1)', [payload.dataset]);
    }
  }

  @Module({ controllers: [Recorder] })
  class RecordingModule {}
  return RecordingModule;
}

/** Two replicas of that service on one store. With a broker, they reach it and the database through proxies. */
export async function startHarness({ mode, amqpUrl = undefined }) {
  log.level = 'silent';
  const deployment = await createDeployment(mode);
  const { DATABASE_URL, SLUICE_DATA_DIR, AMQP_URL } = deployment.env;
  const brokerUrl = amqpUrl ?? AMQP_URL;
  const brokerProxy = brokerUrl ? await cuttableProxy(brokerUrl) : undefined;
  const databaseProxy = DATABASE_URL && (await cuttableProxy(DATABASE_URL));
  vi.stubEnv('AMQP_URL', brokerProxy?.url ?? '');
  const database = await openDatabase(SCHEMAS, {
    settings: { databaseUrl: databaseProxy?.url, dataDir: SLUICE_DATA_DIR, poolSize: 8 },
  });
  await database.query('CREATE TABLE effects (id text, at timestamptz DEFAULT clock_timestamp())');
  const [failing, attempts] = [new Set(), []];
  const start = (modules) => startServices(database, { modules });
  const publisher = await start([]);
  const outbox = publisher.app.get(Outbox);
  let replicas = [];
  const connection = brokerUrl && (await connectToBroker(brokerUrl, 'test'));
  const effects = (id) => database.query<{ at: Date }>('SELECT at FROM effects WHERE id = $1', [id]);

  const harness = {
    database,
    outbox,
    failing,
    attempts,
    effects,
    brokerProxy,
    databaseProxy,
    brokerUrl,
    bus: publisher.app.get(Bus),
    deadLetters: publisher.app.get(DeadLetters),
    channel: await (connection || undefined)?.createConfirmChannel(),
    publish: (...messages) => database.transaction((tx) => outbox.publish(tx, messages)),
    schedule: (timer, dueAt) => database.transaction((tx) => outbox.schedule(tx, QUEUE, timer, dueAt)),
    effectOf: (id) => until(async () => (await effects(id))[0], { what: `the effect of ${id}` }),
    async startConsumers() {
      for (let count = 0; count < 2; count++)
        replicas.push(await start([recordingModule(failing, attempts)]));
    },
    async stopConsumers() {
      await Promise.all(replicas.map((replica) => replica.stop()));
      replicas = [];
    },
    async close() {
      await harness.stopConsumers();
      await publisher.stop();
      await database.close();
      if (connection) await connection.close();
      for (const proxy of [brokerProxy, databaseProxy]) proxy?.close();
      await deployment.close();
    },
  };
  await harness.startConsumers();
  return harness;
}
