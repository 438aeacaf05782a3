import { existsSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sluice } from '../../support/cli.js';
import { createDeployment, hasServers, scratchFolder } from '../../support/deployment.js';
import { freePort } from '../../support/private-servers.js';

async function doctor(env) {
  const { code, stdout } = await sluice(['doctor', '--json'], { env });
  const { checks } = JSON.parse(stdout);
  return { code, stdout, checks, ...Object.fromEntries(checks.map((check) => [check.name, check])) };
}

const failure = (fix) => ({ status: 'failed', fix: expect.stringMatching(fix) });

describe('sluice doctor', () => {
  it('passes a fresh machine, and makes no store', async () => {
    const SLUICE_DATA_DIR = path.join(scratchFolder(), 'data');
    expect(await doctor({ SLUICE_DATA_DIR })).toMatchObject({
      code: 0,
      configuration: { status: 'ok' },
      database: { status: 'ok' },
    });
    expect(existsSync(SLUICE_DATA_DIR)).toBe(false);
  });

  it("names every service's bad variables at once, and a misspelt one", async () => {
    const bad = {
      ENABLE_CLEANING: 'maybe',
      ESPN_REQUESTS_PER_SECOND: 'fast',
      INTER_REQUEST_MIN: 'soon',
      HOST: '0.0.0.0',
      SLUICE_SLACK_WEBHOOK_URL: 'slack',
      SLUICE_CONFIG: 'absent.json',
      DATABASE_URL: 'mysql://me:hunter2@db',
      LOG_LEVEL: 'loud',
    };
    const { code, checks, stdout } = await doctor({ ...bad, SLUICE_APIKEY: 'x' });
    const details = (wanted) =>
      checks
        .filter(({ status }) => status === wanted)
        .map(({ detail }) => detail)
        .join('\n');
    expect(code).toBe(1);
    for (const name of Object.keys(bad)) expect(details('failed')).toContain(name);
    expect(details('warning')).toBe('Sluice reads no variable named SLUICE_APIKEY.');
    expect(stdout).not.toContain('hunter2');
  });

  it('says what to do about servers that are not running, without their passwords', async () => {
    const place = `me:hunter2@127.0.0.1:${await freePort()}`;
    const report = await doctor({ DATABASE_URL: `postgres://${place}/sluice`, AMQP_URL: `amqp://${place}` });
    expect(report).toMatchObject({
      code: 1,
      database: failure(/Start PostgreSQL/),
      broker: failure(/Start RabbitMQ/),
    });
    expect(report.stdout).not.toContain('hunter2');
  });

  describe.runIf(hasServers)('on real servers', () => {
    let deployment;
    beforeAll(async () => void (deployment = await createDeployment('deployed')));
    afterAll(() => deployment?.close());

    it('reports pending migrations without applying them, and the missing plugin as no fault', async () => {
      expect(await doctor(deployment.env)).toMatchObject({
        code: 0,
        schema: { status: 'warning' },
        broker: { status: 'ok', detail: expect.stringMatching(/^RabbitMQ \d/) },
        'delayed-message plugin': { status: 'ok', detail: expect.stringContaining('TTL queues') },
      });
      expect((await deployment.json(['migrate'])).applied).not.toEqual([]);
      expect((await doctor(deployment.env)).schema.status).toBe('ok');
    });

    it('tells a wrong name from a wrong login', async () => {
      const { DATABASE_URL, AMQP_URL } = deployment.env;
      expect(await doctor({ DATABASE_URL: `${DATABASE_URL}x`, AMQP_URL: `${AMQP_URL}x` })).toMatchObject({
        database: failure(/createdb/),
        broker: failure(/virtual host/),
      });
      const asNobody = (url) => Object.assign(new URL(url), { username: 'no_such_user' }).href;
      expect(
        await doctor({ DATABASE_URL: asNobody(DATABASE_URL), AMQP_URL: asNobody(AMQP_URL) }),
      ).toMatchObject({
        database: failure(/user and password/),
        broker: failure(/user and password/),
      });
    });
  });
});
