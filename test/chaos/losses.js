// What is missing, by the simulators' own truth, beside what Sluice says of it through its API.
import { PAST_DATASET, RUNS, SEASONS } from './workload.js';

/** Pages that hold a story. A PDF does not. */
const isStory = ({ kind }) => kind !== 'pdf';

async function outletLosses({ sites, sql, api }) {
  const stored = new Set((await sql('SELECT url FROM articles')).map(({ url }) => url));
  const losses = [];
  for (const [slug, outlets] of Object.entries({ ...sites.outletsOf, [PAST_DATASET]: sites.past.sites })) {
    const { items } = await api.call('GET', `datasets/${slug}/sources`);
    for (const site of outlets) {
      // A story that has moved is stored under its new address.
      const missing = site
        .truth()
        .filter((page) => isStory(page) && !stored.has(page.url.replace('/old/', '/')));
      const { state, cause, reason, waiting, missed, discoveryError } = items.find(
        ({ host }) => host === site.host,
      );
      const status = { state, cause, reason, waiting, missed, discoveryError };
      losses.push({ host: site.host, missing: missing.map(({ kind }) => kind), status });
    }
  }
  return losses;
}

async function seasonLosses({ sites, sql, api }) {
  const counts = await sql('SELECT contest_id AS id, count(*)::int AS plays FROM plays GROUP BY 1');
  const stored = new Map(counts.map(({ id, plays }) => [id, plays]));
  const { items } = await api.call('GET', RUNS);
  const losses = [];
  for (const { sport, seasonYear } of SEASONS) {
    const { games } = sites.espn.truth(sport, seasonYear);
    const { correlationId } = items.find((run) => run.seasonYear === seasonYear);
    const { hasGaps, verification } = await api.call('GET', `${RUNS}/${correlationId}/status`);
    losses.push({
      seasonYear,
      missing: games.filter(({ id, playIds }) => (stored.get(id) ?? 0) < playIds.length).map(({ id }) => id),
      status: { hasGaps, findings: verification?.findings ?? [] },
    });
  }
  return losses;
}

export const findLosses = async (context) => ({
  outlets: await outletLosses(context),
  seasons: await seasonLosses(context),
});
