import {
  NewsSimulator,
  startArchiveSimulator,
  startEspnSimulator,
} from '../../dist/apps/simulator/src/index.js';
import { startNameServer } from '../support/name-server.js';
import { Spoiler } from './spoiler.js';
import { PAST_YEAR, SEASONS } from './workload.js';

const OUTLET_FAULTS = ['500', '503', '429', '403', 'challenge', 'reset', 'truncated', 'endless', 'html'];
const ESPN_FAULTS = [...OUTLET_FAULTS, 'empty', 'null', 'shift'];
const ARCHIVE_FAULTS = ['429', '429', 'truncated'];
/** Faults fall in this first part of a site's requests, so that each one is met. */
const FAULTY_SHARE = 0.8;
const STORIES_BEFORE_DEATH = 3;

/** `answer` is the name server's. Connections that are open already are dropped. */
export const deadDomain = (answer) => ({ name: 'dead domain', kind: 'reset', answer });

const hostnameOf = (site) => new URL(site.url).hostname;

async function startOutlets(prefix, options) {
  const simulator = await NewsSimulator.start(options);
  for (const site of simulator.sites)
    site.url = site.url.replace('127.0.0.1', `${prefix}-${site.outlet.index}.test`);
  return simulator;
}

/** ESPN never serves one summary, in either run. */
function withholdSummary(espn, spoiler) {
  const { sport, seasonYear } = SEASONS.find(({ detail }) => detail === 'summary');
  const { id } = espn.truth(sport, seasonYear).games.find(({ playIds }) => playIds.length > 0);
  spoiler.doomOf = (url) =>
    url.endsWith(`summary?event=${id}`) ? { name: 'withheld', kind: '500' } : undefined;
  return id;
}

/**
 * A simulated ESPN, ten outlets, and an archive of two more that have closed. Both runs use the same ones, so their
 * URLs can be compared.
 */
export async function startSites(profile, seed) {
  const espn = await startEspnSimulator({ seed, size: profile.season, maxPageSize: 20 });
  const news = await startOutlets('outlet', {
    seed,
    outlets: 10,
    articles: profile.articlesPerOutlet,
    oddPages: true,
  });
  const past = await startOutlets('closed', {
    ...{ seed: seed + 1, outlets: 2, articles: profile.archivedPerOutlet },
    ...{ days: 300, now: `${PAST_YEAR}-11-29T15:00:00Z` },
  });
  const archive = await startArchiveSimulator(past.sites, { pageSize: 100 });
  await past.close();

  const espnSpoiler = new Spoiler(espn, espn.requests);
  const spoilers = news.sites.map((site) => new Spoiler(site, news.requests));
  const [lasting, [stillborn, dying]] = [spoilers.slice(0, 8), spoilers.slice(8)];
  const nameServer = await startNameServer((name) => {
    const spoiler = spoilers.find(({ site }) => hostnameOf(site) === name);
    const spell = spoiler ? (spoiler.doomOf() ?? spoiler.spell) : deadDomain('failure');
    if (spell?.answer) spell.wasMet = true;
    return spell?.answer ?? 'loopback';
  });
  const storiesServedBy = (site) =>
    news.requests.filter(
      ({ host, isArticle, fault, spell }) => host === site.host && isArticle && !fault && !spell,
    ).length;

  /** The logs in one shape. */
  const requests = () => ({
    espn: espn.requests.map(({ time, path, query, fault, spell }) => ({
      ...{ at: time, path, address: path + query },
      ...{ fault: fault ?? spell, spell },
    })),
    news: news.requests.map((request) => ({
      ...request,
      address: request.host + request.path,
      fault: request.fault ?? request.spell,
    })),
    archive: [...archive.requests],
  });

  return {
    ...{ espn, news, past, archive, nameServer, espnSpoiler, storiesServedBy, requests },
    outletSpoilers: lasting,
    outletsOf: {
      brisk: [...news.sites.slice(0, 4), stillborn.site],
      gentle: [...news.sites.slice(4, 8), dying.site],
    },
    /** The outlets whose domains die for good in the disturbed run. */
    deadHosts: [stillborn.site.host, dying.site.host],
    withheldGame: withholdSummary(espn, espnSpoiler),

    /** Empties the logs, and gives what was in them. */
    takeRequests() {
      const taken = requests();
      for (const site of [espn, news, archive]) site.requests.splice(0);
      return taken;
    },

    planFaults(random, undisturbed) {
      const draw = (kinds) => kinds.flatMap((kind) => Array(profile.eachSiteFault).fill(kind));
      const place = (kind, requests) => ({
        kind,
        // Few requests are for a later page.
        at: Math.floor(random.next() * requests.length * FAULTY_SHARE * (kind === 'shift' ? 0.5 : 1)),
      });
      espnSpoiler.plan(draw(ESPN_FAULTS).map((kind) => place(kind, undisturbed.espn)));
      const dealt = draw(OUTLET_FAULTS).map((kind) => ({ kind, spoiler: random.pick(lasting) }));
      for (const spoiler of lasting) {
        const own = undisturbed.news.filter(({ host }) => host === spoiler.site.host);
        spoiler.plan(dealt.filter((fault) => fault.spoiler === spoiler).map(({ kind }) => place(kind, own)));
      }
      const archiveFaults = draw(ARCHIVE_FAULTS).map((kind) => place(kind, undisturbed.archive));
      archive.setFaults({ rules: archiveFaults.map(({ kind, at }) => ({ kind, after: at, times: 1 })) });
      stillborn.doomOf = () => deadDomain('failure');
      dying.doomOf = () =>
        storiesServedBy(dying.site) >= STORIES_BEFORE_DEATH ? deadDomain('failure') : undefined;
    },

    close: () => Promise.all([espn.close(), news.close(), archive.close(), nameServer.close()]),
  };
}
