import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { NewsSimulator, startEspnSimulator } from '../../../dist/apps/simulator/src/index.js';
import { createDataset, createNewsDeployment, paced } from '../../news/support.js';
import { ROOT } from '../../support/cli.js';
import { MODES, scratchFolder } from '../../support/deployment.js';
import { freePort } from '../../support/private-servers.js';
import { hasTool } from '../../support/tools.js';
import { until } from '../../support/until.js';

const RULES_FILE = path.join(ROOT, 'deploy/monitoring/alert-rules.yaml');
const rules = parse(readFileSync(RULES_FILE, 'utf8')).groups.flatMap((group) => group.rules);
const dashboard = JSON.parse(
  readFileSync(path.join(ROOT, 'deploy/monitoring/grafana-dashboard.json'), 'utf8'),
);
const panelQueries = dashboard.panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expr));
const SEASON = { sport: 'FootballNcaa', sourceDataProvider: 'Espn', seasonYear: 2023 };

/** What is left of a PromQL expression without its labels, ranges, functions and operators. */
const metricsIn = (expression) =>
  expression
    .replace(
      /\{[^}]*\}|\[[^\]]*\]|\b(by|on) \([^)]*\)|, \w+\)$|\w+\(|\boffset \w+|\b(sum|max|and|or|unless)\b/g,
      ' ',
    )
    .match(/[a-z_]\w*/gi) ?? [];

describe('telemetry', () => {
  let espn, news, sluice, up, correlationId;
  const scrape = async () => (await sluice.api('GET', '/metrics')).body;
  const logLines = () =>
    up.stderr
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  beforeAll(async () => {
    [espn, news] = await Promise.all([
      startEspnSimulator({ size: 'small' }),
      NewsSimulator.start({ outlets: 2, articles: 3 }),
    ]);
    sluice = await createNewsDeployment(MODES.at(-1), {
      ESPN_BASE_URL: espn.url,
      ESPN_REQUESTS_PER_SECOND: '1000',
    });
    up = await sluice.up();
    ({ correlationId } = (await sluice.api('POST', '/api/sourcing/historical/seasons', SEASON)).body);
    await createDataset(sluice, 'Mizzou', news.sourceList(), paced(0));
    await sluice.api('POST', '/api/datasets/Mizzou/run');
    await until(
      async () => (await sluice.sql('SELECT FROM articles WHERE analyzed_at IS NOT NULL')).length > 0,
    );
    await until(
      async () => (await sluice.sql('SELECT FROM sourcing_runs WHERE completed_at IS NOT NULL')).length > 0,
    );
    await sluice.sql(
      `INSERT INTO host_paces (host, paused_until) VALUES ('slow.example', now() + interval '1 hour')`,
    );
    await sluice.sql(
      `INSERT INTO dead_letters (id, queue, routing_key, body, reason, attempts) VALUES (gen_random_uuid(), 'q', 'k', '', 'r', 1)`,
    );
  });
  afterAll(() => Promise.all([sluice?.close(), espn?.close(), news?.close()]));

  it('measures the store at each scrape, and work by dataset, host and tier', async () => {
    await sluice.sql(
      `INSERT INTO inbox (message_id, queue, sent_at) SELECT gen_random_uuid(), 'idle', now() FROM generate_series(1, 3)`,
    );
    const text = await scrape();
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'sluice_queue_depth{queue="idle"} 3',
        'sluice_dead_letters{queue="q"} 1',
        'sluice_paused_hosts 1',
        'sluice_services_alive{service="espn-fetcher"} 1',
        'sluice_database_up 1',
        'sluice_bus_up 1',
        'sluice_season_runs_stalled 0',
      ]),
    );
    expect(text).toContain(`sluice_news_requests_total{dataset="Mizzou",host="${news.sites[0].host}"`);
    expect(text).toMatch(/^sluice_documents_closed_total\{.*tier="teamSeason"/im);
    await sluice.sql(`DELETE FROM inbox WHERE queue = 'idle'`);
    expect(await scrape()).not.toContain('queue="idle"');
  });

  it('has a dashboard and alert rules that name only metrics that exist', async () => {
    const served = [...(await scrape()).matchAll(/^# TYPE (\w+) (\w+)/gm)].map(([, name, type]) =>
      type === 'histogram' ? `${name}_bucket` : name,
    );
    const variables = dashboard.templating.list
      .filter(({ type }) => type === 'query')
      .map(({ query }) => query);
    for (const expression of [...panelQueries, ...variables, ...rules.map(({ expr }) => expr)]) {
      expect(metricsIn(expression), expression).not.toEqual([]);
      for (const name of metricsIn(expression)) expect(served).toContain(name);
    }
  });

  it.runIf(hasTool('prometheus'))(
    'gives Prometheus data for every panel, and rules that it evaluates',
    async ({ onTestFinished }) => {
      const [cwd, address] = [scratchFolder(), `127.0.0.1:${await freePort()}`];
      const config = {
        global: { scrape_interval: '1s', evaluation_interval: '1s' },
        rule_files: [RULES_FILE],
        scrape_configs: [{ job_name: 'sluice', static_configs: [{ targets: [new URL(sluice.url).host] }] }],
      };
      writeFileSync(path.join(cwd, 'prometheus.yml'), JSON.stringify(config));
      // Debian's build defaults to the machine's own configuration and data.
      const flags = [
        '--config.file=prometheus.yml',
        '--storage.tsdb.path=data',
        `--web.listen-address=${address}`,
      ];
      const prometheus = spawn('prometheus', flags, { cwd, stdio: 'ignore' });
      onTestFinished(() => void prometheus.kill('SIGKILL'));
      const ask = (route) =>
        fetch(`http://${address}/api/v1/${route}`)
          .then((response) => response.json())
          .catch(() => ({}));
      const query = async (text) => (await ask(`query?query=${encodeURIComponent(text)}`)).data?.result ?? [];

      await sluice.sql(
        `INSERT INTO article_tasks (article_id, step, dataset, failure) SELECT min(id), 'labels', 'Mizzou', 'r' FROM articles ON CONFLICT DO NOTHING`,
      );
      for (const text of panelQueries) {
        const filled = text.replaceAll('$__rate_interval', '1m').replaceAll('$dataset', '.*');
        await until(async () => (await query(filled)).length > 0, { what: text, timeoutMs: 60_000 });
      }
      await until(async () => (await query('ALERTS{alertname="SluiceDeadLetters"}')).length > 0);
      const evaluated = (await ask('rules')).data.groups[0].rules;
      expect(evaluated.map(({ health }) => health)).toEqual(rules.map(() => 'ok'));
      expect(evaluated.find(({ name }) => name === 'SluiceServiceDown').state).toBe('inactive');
    },
  );

  it('logs JSON with the correlation id and the dataset', () => {
    const lines = logLines();
    const starts = lines.filter(({ msg }) => msg.startsWith('Processing ResourceIndex'));
    expect(starts.map((line) => line.correlationId)).toEqual(Array(4).fill(correlationId));
    expect(lines.some(({ dataset }) => dataset === 'Mizzou')).toBe(true);
    expect(lines.filter(({ level }) => level === 'error')).toEqual([]);
  });

  it('drains on SIGTERM: answers the request in hand, leaves no trace, and exits with 0', async () => {
    await sluice.api('POST', '/api/sourcing/historical/seasons', { ...SEASON, seasonYear: 2022 });
    const request = http.request(`${sluice.url}/api/sourcing/historical/seasons`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(request, 'continue');
    const stopped = up.stop('SIGTERM');
    await until(() => up.stderr.includes('Draining'));
    const [response] = await once(request.end(JSON.stringify({ ...SEASON, seasonYear: 2021 })), 'response');
    expect([response.statusCode, await json(response)]).toMatchObject([
      202,
      { correlationId: expect.any(String) },
    ]);

    expect((await stopped).code).toBe(0);
    expect(logLines().filter(({ level }) => level !== 'info')).toEqual([]);
    expect(await sluice.sql('SELECT FROM service_instances')).toEqual([]);
    if (sluice.env.AMQP_URL)
      expect(await sluice.sql('SELECT FROM outbox WHERE published_at IS NULL')).toEqual([]);
  });
});
