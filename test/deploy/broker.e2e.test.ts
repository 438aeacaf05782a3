import { ALL_QUEUES, NewsQueues } from '@sluice/contracts';
import amqp from 'amqplib';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import pg from 'pg';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { createDeployment, hasServers, scratchFolder } from '../support/deployment.js';
import { until } from '../support/until.js';

const SEASON = { sport: 'FootballNcaa', seasonYear: 2023 };
const TIERS = 'sluice.tier-scheduler.tiers';
const NO_BROKER = { env: { AMQP_URL: 'amqp://127.0.0.1:1', METRICS_PORT: '0' } };

describe.runIf(hasServers)('the broker', () => {
  let sluice;
  beforeEach(async () => void (sluice = await createDeployment('deployed')));
  afterEach(() => sluice.close());

  it('has its classic queues replaced, with their messages, once the earlier release lets go of them', async () => {
    const connection = await amqp.connect(sluice.env.AMQP_URL);
    onTestFinished(() =>
      connection
        .on('error', () => undefined)
        .close()
        .catch(() => undefined),
    );
    const channel = await connection.on('error', () => undefined).createConfirmChannel();
    const fixed = ALL_QUEUES.filter(({ perDataset }) => !perDataset);
    for (const { name, expiresAfterSeconds } of fixed)
      await channel.assertQueue(name, { messageTtl: expiresAfterSeconds && expiresAfterSeconds * 1000 });
    const earlier = await connection.createChannel();
    await earlier.consume(TIERS, () => undefined);
    const foreign = Array.from({ length: 3 }, () => randomUUID());
    for (const body of foreign) channel.sendToQueue(TIERS, Buffer.from(body));
    const types = async () =>
      Object.fromEntries((await sluice.queues()).map(({ name, type }) => [name, type]));

    const wakeUps = `${NewsQueues.discovery.name}.old`;
    await channel.assertQueue(wakeUps);
    const up = await sluice.up(['provider-api', 'tier-scheduler']);
    await sluice.api('POST', '/api/sourcing/historical/seasons', SEASON);
    await until(() => up.stderr.includes(`${TIERS} cannot be upgraded while it is in use`));
    expect((await types())[TIERS]).toBe('classic');

    await earlier.close();
    await until(async () => (await sluice.sql(`SELECT FROM run_tiers WHERE state = 'sourcing'`)).length > 0);
    const letters = () => sluice.sql('SELECT body FROM dead_letters');
    await until(async () => (await letters()).length === foreign.length);
    expect((await letters()).map(({ body }) => body).sort()).toEqual(foreign.sort());
    await sluice.api('POST', '/api/datasets/Old/import', 'url\nhttp://127.0.0.1:1', {
      'content-type': 'text/csv',
    });
    await sluice.api('POST', '/api/datasets/Old/run');
    await until(async () => Object.values(await types()).every((type) => type === 'quorum'));
    expect(Object.keys(await types())).toEqual(expect.arrayContaining(fixed.map(({ name }) => name)));
  });

  it('may be away while the API is ready, which says what waits for a service that is off', async () => {
    const [api, worker] = await Promise.all([
      sluice.up('provider-api', NO_BROKER),
      sluice.up('season-producer', NO_BROKER),
    ]);
    expect(await sluice.api('GET', '/health/ready')).toMatchObject({
      status: 200,
      body: { warning: 'RabbitMQ is not connected.' },
    });
    expect((await fetch(`${worker.url}/health/ready`)).status).toBe(503);
    expect((await sluice.api('POST', '/api/sourcing/historical/seasons', SEASON)).status).toBe(202);

    const warning = 'tier-scheduler is not running, and 1 message waits for it in the outbox.';
    const { body: metrics } = await sluice.api('GET', '/metrics');
    expect(metrics).toContain('sluice_unattended_messages{service="tier-scheduler"} 1');
    expect(metrics).toContain(`sluice_messages_handled_total{queue="${TIERS}",outcome="dead"} 0`);
    expect((await sluice.run(['doctor'])).stdout).toContain(warning);
    await until(() => api.stderr.includes(warning));
  });

  it('is a warning on the overview while it takes no messages', async () => {
    await sluice.up('provider-api');
    const kinds = async () =>
      (await sluice.api('GET', '/api/overview')).body.warnings.map(({ kind }) => kind);
    await until(async () => (await kinds()).length === 0);
    // A relay that the broker blocks holds its rows like this.
    const relay = new pg.Client(sluice.env.DATABASE_URL);
    await relay.connect();
    await relay.query(`INSERT INTO outbox (message_id, routing_key, body, created_at)
      VALUES (gen_random_uuid(), 'season.test', '{}', now() - interval '1 minute'); COMMIT; BEGIN; SELECT FROM outbox FOR UPDATE`);
    expect(await kinds()).toEqual(['brokerBlocking']);
    await relay.end();
    await until(async () => (await kinds()).length === 0);
  });

  it('is trusted by the CA that the URL names, and the doctor says so when it is not', async () => {
    const [key, cert] = ['key.pem', 'ca.pem'].map((name) => path.join(scratchFolder(), name));
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const broker = new URL(sluice.env.AMQP_URL);
    const front = tls.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) => {
      const upstream = net.connect(Number(broker.port), broker.hostname).on('error', () => client.destroy());
      client
        .on('error', () => upstream.destroy())
        .pipe(upstream)
        .pipe(client);
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void front.close());
    const url = broker.href.replace('amqp:', 'amqps:').replace(broker.port, String(front.address().port));
    const check = async (AMQP_URL) =>
      JSON.parse((await sluice.run(['doctor', '--json'], { env: { AMQP_URL } })).stdout).checks.find(
        ({ name }) => name === 'broker',
      );

    expect(await check(url)).toMatchObject({ status: 'failed', fix: expect.stringContaining('cacertfile') });
    expect(await check(`${url}?cacertfile=${cert}`)).toMatchObject({ status: 'ok' });
  });
});
