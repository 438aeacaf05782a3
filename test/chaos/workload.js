import { setTimeout as sleep } from 'node:timers/promises';
import { DATASET_GAPS, ESPN_REQUESTS_PER_SECOND } from './profiles.js';

export const SEASON = { sport: 'FootballNcaa', seasonYear: 2023 };

/** Backoffs and leases are shortened from minutes to seconds. The rest is as users run it. */
export const settingsFor = (sites, { isPaced }) => ({
  PORT: '0',
  ESPN_BASE_URL: sites.espn.url,
  ESPN_REQUESTS_PER_SECOND: String(isPaced ? ESPN_REQUESTS_PER_SECOND : 5000),
  ESPN_BLOCK_PAUSE_SECONDS: '0.5',
  ESPN_RETRY_BASE_SECONDS: '0.1',
  SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  NEWS_LEASE_SECONDS: '5',
  NEWS_RECHECK_SECONDS: '0.2',
});

/** Asks for a season and two datasets. Nothing is asked of Sluice after this. */
export async function startWork(apiUrl, sites, { isPaced }) {
  async function call(method, route, body) {
    const isList = typeof body === 'string';
    const response = await fetch(`${apiUrl}/api/${route}`, {
      method,
      headers: { 'content-type': isList ? 'text/csv' : 'application/json' },
      body: isList ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
  }

  for (const [slug, outlets] of Object.entries(sites.outletsOf)) {
    const gap = isPaced ? DATASET_GAPS[slug] : 0;
    await call('POST', `datasets/${slug}/import`, sites.news.sourceList(outlets));
    await call('PATCH', `datasets/${slug}`, {
      interRequestMin: gap,
      interRequestMax: gap,
      batchSleepSeconds: 0,
      captchaBackoffBase: 1,
      captchaBackoffMax: 2,
      cron: null,
    });
    await call('POST', `datasets/${slug}/run`, {});
  }
  await call('POST', 'sourcing/historical/seasons', SEASON);
}

const WORK_LEFT = `SELECT
  (SELECT count(*) FROM sourcing_runs WHERE state <> 'completed')::int AS seasons,
  (SELECT count(*) FROM fetch_jobs)::int AS fetches,
  (SELECT count(*) FROM dataset_sources WHERE discovery_due_at IS NOT NULL)::int AS sources,
  (SELECT count(*) FROM candidate_links WHERE due_at IS NOT NULL OR status = 'discovered')::int AS links,
  (SELECT count(*) FROM article_tasks)::int AS "articleTasks",
  (SELECT count(*) FROM inbox WHERE due_at <= now())::int AS unhandled,
  (SELECT count(*) FROM outbox WHERE published_at IS NULL AND $1)::int AS unpublished`;

/** Waits until no work is left, or until it has stood still for `patienceMs`. Gives what is left. */
export async function settle(sql, { hasBroker, patienceMs }) {
  let [last, changedAt] = ['', Date.now()];
  for (;;) {
    const [counts] = await sql(WORK_LEFT, [hasBroker]);
    const left = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
    if (left.join() !== last) [last, changedAt] = [left.join(), Date.now()];
    if (left.length === 0 || Date.now() - changedAt > patienceMs) return left;
    await sleep(500);
  }
}
