import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isDeepStrictEqual } from 'node:util';
import { Random } from '../../dist/apps/simulator/src/random.js';
import { startPostgres, startRabbit } from '../support/private-servers.js';
import { seasonInTables, seasonInTruth } from '../support/season-truth.js';
import { serverSql } from '../support/server-sql.js';
import { until } from '../support/until.js';
import { profileOf } from './profiles.js';
import { injectFaults } from './schedule.js';
import { startSites } from './sites.js';
import { takeSnapshot } from './snapshot.js';
import { deployedStage, singleProcessStage } from './stages.js';
import { SEASON, settle, startWork } from './workload.js';

/** Longer than the timeouts that end a silent database connection. */
const PATIENCE_MS = 120_000;
const PATIENCE_WITHOUT_OUTBOX_MS = 30_000;

/** The same work with no fault and no pace. It must itself match what the simulators hold. */
async function runUndisturbed(context, postgres) {
  const { sites } = context;
  if (postgres) await serverSql(postgres.url)('CREATE DATABASE undisturbed');
  const databaseUrl = postgres && new URL('/undisturbed', postgres.url).href;
  const { fleet, sql } = singleProcessStage(context, { name: 'undisturbed', isPaced: false, databaseUrl });
  await fleet.ready();
  await startWork(fleet.apiUrl, sites, { isPaced: false });
  const workLeft = await settle(sql, { hasBroker: false, patienceMs: PATIENCE_MS });
  const snapshot = await takeSnapshot(sql);
  const truth = sites.espn.truth(SEASON.sport, SEASON.seasonYear);
  const isRight =
    isDeepStrictEqual(await seasonInTables(sql, truth), seasonInTruth(truth)) &&
    snapshot.tables.articles.length === sites.news.truth().filter(({ isReadable }) => isReadable).length;
  if (workLeft.length > 0 || !isRight)
    throw new Error(`The undisturbed run is wrong or unfinished. ${workLeft}`);
  await fleet.stop();
  return { ...snapshot, requests: sites.takeRequests() };
}

/** A bad message has no inbox row to show that it is on its way. One that never arrives is left to the checks. */
async function awaitDeadLetters(sql, badMessages) {
  const marks = badMessages.filter(({ mayBeLost }) => !mayBeLost).map(({ mark }) => mark);
  const missing =
    'SELECT FROM unnest($1::text[]) mark WHERE NOT EXISTS (SELECT FROM dead_letters WHERE body ~ mark)';
  await until(async () => (await sql(missing, [marks])).length === 0, { timeoutMs: 60_000 }).catch(
    () => undefined,
  );
}

async function runDisturbed({ sites, say, profile, seed, withoutOutbox }, stage, undisturbed) {
  const { fleet, sql, client, faults, inFlight } = stage;
  await fleet.ready();
  sites.planFaults(new Random(seed, 'sites'), undisturbed.requests);
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  await startWork(fleet.apiUrl, sites, { isPaced: true });
  const progress = () => sites.espn.requests.length / undisturbed.requests.espn.length;
  const injected = await injectFaults({ profile, faults, seed, progress, say });

  say('Waiting for the work to finish');
  await fleet.ready();
  const patienceMs = withoutOutbox ? PATIENCE_WITHOUT_OUTBOX_MS : PATIENCE_MS;
  const workLeft = await settle(sql, { hasBroker: Boolean(client), patienceMs });
  await awaitDeadLetters(sql, client?.badMessages ?? []);
  const snapshot = await takeSnapshot(sql);
  await client?.catchUp();
  const requests = sites.takeRequests();
  const siteFaults = (job, name) => requests[job].flatMap(({ fault }) => (fault ? `${name}: ${fault}` : []));
  return {
    ...snapshot,
    requests,
    workLeft,
    injected: [...injected, ...siteFaults('espn', 'ESPN'), ...siteFaults('news', 'outlet')],
    crashes: fleet.crashes,
    inFlight: inFlight.total,
    seenIds: client?.seenIds,
    badMessages: client?.badMessages ?? [],
    outletsOf: sites.outletsOf,
    longestStallMs: stalls.max / 1e6,
  };
}

/** Does the same work twice, without faults and with them, and gives what came of each. */
export async function runExperiment(options) {
  const { embedded, withoutOutbox, seed, say, defer } = options;
  const profile = profileOf(options);
  const sites = await startSites(profile, seed);
  defer(() => sites.close());
  const context = { ...options, profile, sites };
  const own = (starting) => {
    defer(async () => (await starting).stop());
    return starting;
  };

  say('Starting the undisturbed run');
  const postgres = embedded ? undefined : await own(startPostgres());
  const [rabbit, undisturbed] = await Promise.all([
    embedded || own(startRabbit()),
    runUndisturbed(context, postgres),
  ]);

  say('Starting the disturbed run');
  const stage = embedded
    ? singleProcessStage(context, { name: 'disturbed', isPaced: true })
    : await deployedStage(context, { postgres, rabbit, withoutOutbox });
  return { undisturbed, disturbed: await runDisturbed(context, stage, undisturbed) };
}
