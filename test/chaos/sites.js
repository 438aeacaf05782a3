import { NewsSimulator, startEspnSimulator } from '../../dist/apps/simulator/src/index.js';

const OUTLET_FAULTS = ['500', '429', '403', 'challenge', 'truncated', 'endless', 'html'];
const ESPN_FAULTS = [...OUTLET_FAULTS, 'shift'];
const LATENCY_MS = 20;
/** Faults fall in this first part of a site's requests, so that each one is met. */
const FAULTY_SHARE = 0.8;

const fits = (kind, address) => kind !== 'shift' || /[?&]page=[2-9]/.test(address);

/**
 * Spoils a site's requests from the planned positions on. No address is spoilt twice, since a page that
 * is refused again and again is rightly recorded as refused.
 */
function spoil(site, planned) {
  const serve = site.serve.bind(site);
  const spoilt = new Set();
  let position = 0;
  site.serve = (...args) => {
    const { url } = args.at(-2);
    position++;
    const index = planned.findIndex(({ kind, at }) => at <= position && fits(kind, url) && !spoilt.has(url));
    const rules = index < 0 ? [] : planned.splice(index, 1).map(({ kind }) => ({ kind }));
    if (rules.length > 0) spoilt.add(url);
    site.setFaults({ latencyMs: LATENCY_MS, rules });
    return serve(...args);
  };
}

/** A simulated ESPN and eight outlets. Both runs use the same ones, so their URLs can be compared. */
export async function startSites(profile, seed) {
  const espn = await startEspnSimulator({ seed, size: profile.season, maxPageSize: 20 });
  const news = await NewsSimulator.start({ seed, articles: profile.articlesPerOutlet, oddPages: true });

  return {
    espn,
    news,
    outletsOf: { brisk: news.sites.slice(0, 4), gentle: news.sites.slice(4) },

    /** Empties the logs, and gives what was in them in one shape. */
    takeRequests: () => ({
      espn: espn.requests
        .splice(0)
        .map(({ time, path, query, fault }) => ({ at: time, path, address: path + query, fault })),
      news: news.requests.splice(0).map((request) => ({ ...request, address: request.host + request.path })),
    }),

    planFaults(random, undisturbed) {
      const draw = (kinds) => kinds.flatMap((kind) => Array(profile.eachSiteFault).fill(kind));
      const place = (kind, requests) => ({
        kind,
        // Few requests are for a later page.
        at: random.next() * requests.length * FAULTY_SHARE * (kind === 'shift' ? 0.5 : 1),
      });
      spoil(
        espn,
        draw(ESPN_FAULTS).map((kind) => place(kind, undisturbed.espn)),
      );
      const dealt = draw(OUTLET_FAULTS).map((kind) => ({ kind, site: random.pick(news.sites) }));
      for (const site of news.sites) {
        const requests = undisturbed.news.filter(({ host }) => host === site.host);
        spoil(
          site,
          dealt.filter((fault) => fault.site === site).map(({ kind }) => place(kind, requests)),
        );
      }
    },

    close: () => Promise.all([espn.close(), news.close()]),
  };
}
