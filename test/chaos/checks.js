// Each check compares a disturbed run with an undisturbed one, and gives a figure and a list of problems.
import { DATASET_GAPS, ESPN_REQUESTS_PER_SECOND } from './profiles.js';

const ONCE_ONLY_EVENTS = /^(season\.completed|tier\.completed|link\.discovered|article\.extracted)/;
// How often these occur depends on order: an article is cleaned again when its site's boilerplate is learnt.
const REPEATABLE_EVENTS = /^(document\.created|article\.(cleaned|labeled|analyzed))/;
const PACE_WINDOW_MS = 2000;
/** For requests that were sent in their slots and reached the simulator together. */
const ARRIVAL_JITTER_MS = 250;
const LEAST_PAUSE_MS = 1000;

/** The items of `these` that `those` lacks, or has fewer of. */
function surplus(these, those) {
  const counts = new Map();
  for (const item of those) counts.set(item, (counts.get(item) ?? 0) + 1);
  return these.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item) < 0);
}

const differences = (what, actual, expected) => [
  ...surplus(expected, actual).map((item) => `${what} lacks ${item}`),
  ...surplus(actual, expected).map((item) => `${what} has an extra ${item}`),
];

const finishes = ({ workLeft, crashes }) => ({
  figure: `${crashes.length} crashes`,
  problems: [...workLeft.map((left) => `left undone: ${left}`), ...crashes],
});

const tablesAreEqual = ({ tables }, undisturbed) => ({
  figure: `${Object.keys(tables).length} tables, ${tables.documents.length} documents, ${tables.articles.length} articles`,
  problems: Object.keys(tables).flatMap((name) => differences(name, tables[name], undisturbed.tables[name])),
});

function noEventIsLost({ events, seenIds }, undisturbed) {
  const named = (list, pattern) =>
    list.flatMap(({ key, subject }) => (pattern.test(key) ? `${key} ${subject}` : []));
  const expected = (list) => [...named(list, ONCE_ONLY_EVENTS), ...new Set(named(list, REPEATABLE_EVENTS))];
  const unseen = seenIds ? events.filter(({ id }) => !seenIds.has(id)) : [];
  return {
    figure: `${events.length} events${seenIds ? `, ${unseen.length} unseen by the subscriber` : ''}`,
    problems: [
      ...unseen.map(({ key, id }) => `the subscriber never saw ${key} ${id}`),
      ...differences('the message log', expected(events), expected(undisturbed.events)),
    ],
  };
}

function completionIsNotEarly({ tiers, events, requests }, undisturbed) {
  const announcement = events.find(({ key }) => key.startsWith('season.completed'));
  if (!announcement) return { figure: 'never announced', problems: ['the season did not complete'] };
  const askedBefore = requests.espn.filter(({ at, fault }) => !fault && at <= announcement.createdAt);
  return {
    figure: `${tiers.length} tiers and the season`,
    problems: [
      ...tiers
        .filter(({ completedAt, lastWriteAt }) => lastWriteAt > completedAt)
        .map(({ tier }) => `${tier} was written to after it completed`),
      ...surplus([...new Set(addresses(undisturbed.requests.espn))], addresses(askedBefore)).map(
        (address) => `${address} had not been fetched`,
      ),
    ],
  };
}

function paceIsKept({ requests, outletsOf, longestStallMs }) {
  let [busiest, first] = [0, 0];
  requests.espn.forEach(({ at }, index) => {
    while (requests.espn[first].at <= at - PACE_WINDOW_MS) first++;
    busiest = Math.max(busiest, index - first + 1);
  });
  // The simulators run in this process, so requests pile up while it stalls.
  const allowed = (ESPN_REQUESTS_PER_SECOND * (PACE_WINDOW_MS + ARRIVAL_JITTER_MS + longestStallMs)) / 1000;
  const problems = busiest > allowed ? [`ESPN had ${busiest} requests in ${PACE_WINDOW_MS} ms`] : [];

  const shortestGaps = Object.entries(outletsOf).map(([slug, outlets]) => {
    const gaps = outlets.flatMap(({ host }) => {
      const own = requests.news.filter((request) => request.host === host);
      return own.slice(1).map(({ at, address }, index) => {
        const gapMs = at - own[index].at;
        const leastMs = ['429', 'challenge'].includes(own[index].fault)
          ? LEAST_PAUSE_MS
          : 1000 * DATASET_GAPS[slug];
        if (gapMs < leastMs) problems.push(`${address} came after ${gapMs} ms, not ${leastMs}`);
        return gapMs;
      });
    });
    return `${slug} ${Math.min(...gaps)} ms`;
  });
  for (const { address, isDisallowed } of requests.news)
    if (isDisallowed) problems.push(`robots.txt forbids ${address}`);
  return {
    figure: `ESPN at most ${busiest} in ${PACE_WINDOW_MS} ms; shortest gaps ${shortestGaps.join(', ')}`,
    problems,
  };
}

const addresses = (requests) => requests.map(({ address }) => address);

function repeatsAreBounded({ requests, inFlight }, { requests: needed }) {
  const isListing = ({ isArticle }) => !isArticle;
  const isArticle = (request) => !isListing(request);
  // After failures the fetcher asks whether ESPN is there at all.
  const isProbe = ({ address }) => /(college-football|scoreboard\?limit=500)$/.test(address);
  const repeats = (job, isCounted = () => true) => {
    const soundOf = (list) => addresses(list.filter((request) => !request.fault && isCounted(request)));
    return surplus(soundOf(requests[job]), soundOf(needed[job])).length;
  };
  // A collection that shifted is read again from its first page, and an interrupted discovery from its start.
  const shiftedPages = requests.espn
    .filter(({ fault }) => fault === 'shift')
    .flatMap(({ path }) => needed.espn.filter((request) => request.path === path)).length;
  const listings = needed.news.filter(isListing);
  const listingsPerVisit = Math.max(
    ...listings.map(({ host }) => listings.filter((other) => other.host === host).length),
  );
  const spoiltListings = requests.news.filter((request) => request.fault && isListing(request)).length;
  const counts = [
    ['ESPN', repeats('espn', (request) => !isProbe(request)), inFlight.espn + shiftedPages],
    ['articles', repeats('news', isArticle), inFlight.news],
    ['listings', repeats('news', isListing), (inFlight.news + spoiltListings) * listingsPerVisit],
  ];
  const describe = ([name, count, bound]) => `${name} ${count} (bound ${bound})`;
  return {
    figure: counts.map(describe).join(', '),
    problems: counts.filter(([, count, bound]) => count > bound).map(describe),
  };
}

function onlyBadMessagesAreDead({ deadLetters, badMessages }) {
  const isLetterOf = ({ body }, { mark }) => body.includes(mark);
  return {
    figure: `${deadLetters.length} dead letters from ${badMessages.length} bad messages`,
    problems: [
      ...deadLetters
        .filter((letter) => !badMessages.some((bad) => isLetterOf(letter, bad)))
        .map(({ queue, reason }) => `a sound message is dead in ${queue}: ${reason}`),
      ...badMessages
        .filter((bad) => !bad.mayBeLost && !deadLetters.some((letter) => isLetterOf(letter, bad)))
        .map(({ mark }) => `${mark} is no dead letter`),
    ],
  };
}

export const CHECKS = {
  'The work finishes by itself': finishes,
  'The tables equal those of the undisturbed run': tablesAreEqual,
  'No event is lost': noEventIsLost,
  'Completion is not announced early': completionIsNotEarly,
  'No pace is broken': paceIsKept,
  'Repeated requests are bounded': repeatsAreBounded,
  'Only bad messages are dead letters': onlyBadMessagesAreDead,
};
