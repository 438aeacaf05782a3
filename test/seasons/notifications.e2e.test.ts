import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadSettings } from '@sluice/platform/config';
import { NotificationSettings } from '../../apps/tier-scheduler/src/notifications/notification-settings.js';
import { until } from '../support/until.js';
import { BEST_MODE, repeated, RUNS, startSeasons } from './harness.js';

const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

/** A webhook receiver, a Slack and a mail server, each of which refuses its first message. */
async function startReceivers() {
  const received = { webhook: [], slack: [], email: [] };
  const refused = new Set();
  const accepts = (channel) => refused.has(channel) || !refused.add(channel);
  const web = http.createServer(async (request, response) => {
    const [channel, body] = [request.url.slice(1), await text(request)];
    if (!accepts(channel)) return response.writeHead(503).end();
    received[channel].push(
      channel === 'webhook' ? new Webhook(SECRET).verify(body, request.headers) : JSON.parse(body),
    );
    response.end();
  });
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    async onData(stream, _session, done) {
      const mail = await text(stream);
      if (!accepts('email')) return done(Object.assign(new Error('try later'), { responseCode: 451 }));
      received.email.push(mail);
      done();
    },
  });
  await Promise.all([
    once(web.listen(0, '127.0.0.1'), 'listening'),
    once(smtp.listen(0, '127.0.0.1'), 'listening'),
  ]);
  onTestFinished(() => void [web.close(), smtp.close()]);
  const origin = `http://127.0.0.1:${web.address().port}`;
  const env = {
    SLUICE_WEBHOOK_URL: `${origin}/webhook`,
    SLUICE_WEBHOOK_SECRET: SECRET,
    SLUICE_SLACK_WEBHOOK_URL: `${origin}/slack`,
    SLUICE_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
    SLUICE_EMAIL_TO: 'data@example.org',
    SLUICE_NOTIFY_RETRY_SECONDS: '0.05',
  };
  return {
    received,
    env,
    all: (count) => until(() => Object.values(received).every((messages) => messages.length >= count)),
  };
}

describe('notifications', () => {
  it('report five seasons of one bulk request, each verified, on every channel', async () => {
    const { received, env, all } = await startReceivers();
    const seasons = await startSeasons(BEST_MODE, { env });
    const bulk = await seasons.sluice.api('POST', `${RUNS}/bulk`, {
      sport: 'FootballNcaa',
      startYear: 2019,
      endYear: 2023,
    });
    await all(5);

    const told = received.webhook
      .map(({ type, data }) => [data.seasonYear, data.correlationId, type, data.verified])
      .sort();
    expect(told).toEqual(
      bulk.body.runs.map((run) => [run.seasonYear, run.correlationId, 'season.completed', true]),
    );
    expect(received.slack.map((message) => message.text).sort()[0]).toContain(
      'FootballNcaa 2019 completed and verified',
    );
    expect(
      received.email.filter((mail) => mail.includes('Subject: Sluice: FootballNcaa 2023 completed')),
    ).toHaveLength(1);
    for (const { seasonYear } of bulk.body.runs) await seasons.expectTruth('FootballNcaa', seasonYear);
    expect(repeated(seasons.asked())).toEqual([]);
  });

  it('report a failure, and a stall once', async () => {
    const { received, env, all } = await startReceivers();
    const seasons = await startSeasons(BEST_MODE, {
      env: { ...env, ESPN_MAX_ATTEMPTS: '1', SLUICE_STALL_MINUTES: '0.1' },
    });
    const game = seasons.espn.truth('FootballNcaa', 2023, 'Fbs').games.find(({ completed }) => completed);
    seasons.espn.setGaps([{ kind: 'drives', mode: 'fails', id: game.id }]);
    await seasons.source();
    seasons.espn.setFaults({ rules: [{ kind: '403', path: '.' }] });
    await seasons.request({ seasonYear: 2022 });
    await all(2);
    expect(received.webhook).toMatchObject([
      { type: 'season.failed', data: { seasonYear: 2023, documentsFailed: 1, verified: false } },
      {
        type: 'season.stalled',
        data: { seasonYear: 2022, reason: expect.stringContaining('ESPN is paused until') },
      },
    ]);
  });

  it('refuse a channel that is half configured, by the name of what it lacks', () => {
    expect(() => loadSettings(NotificationSettings, { SLUICE_WEBHOOK_URL: 'http://127.0.0.1/' })).toThrow(
      /^SLUICE_WEBHOOK_SECRET/,
    );
    expect(() => loadSettings(NotificationSettings, { SLUICE_EMAIL_TO: 'data@example.org' })).toThrow(
      /^SLUICE_SMTP_URL/,
    );
  });
});
