import { connect } from 'amqplib';
import { expect, onTestFinished } from 'vitest';
import { startEspnSimulator } from '../../apps/simulator/src/index.js';
import { createDeployment, hasServers } from '../support/deployment.js';
import { seasonInTables, seasonInTruth } from '../support/season-truth.js';
import { until } from '../support/until.js';

export const RUNS = '/api/sourcing/historical/seasons';
export const ESPN = 'https://sports.core.api.espn.com/v2/sports/football/leagues/college-football';
export const SEASON_SERVICES = ['provider-api', 'tier-scheduler', 'espn-fetcher', 'season-producer'];
export const NO_DELAYS = { season: 0, venue: 0, teamSeason: 0, athleteSeason: 0 };
export const TINY = { teams: 4, games: 6, venues: 5, athletes: 12, drivesPerGame: 3, statisticsPerTeam: 4 };

/** For behaviour that does not depend on the store or the bus. */
export const BEST_MODE = hasServers ? 'deployed' : 'embedded';

const inProcess = async (env) => (await import('./in-process.js')).startInProcess(SEASON_SERVICES, env);

/**
 * A simulator and an empty Sluice that points at it, with what the season tests ask of them. In the mode `in-process`
 * its services are running, and there is no command.
 */
export async function createSeasons(mode, { simulator = {}, env = {} } = {}) {
  const espn = await startEspnSimulator({ size: TINY, ...simulator });
  const create = mode === 'in-process' ? inProcess : (settings) => createDeployment(mode, settings);
  const sluice = await create({
    ESPN_BASE_URL: espn.url,
    ESPN_REQUESTS_PER_SECOND: '5000',
    ESPN_RETRY_BASE_SECONDS: '0.02',
    ...env,
  });
  const connections = [];
  const status = async (id) => (await sluice.api('GET', `${RUNS}/${id}/status`)).body;

  const seasons = {
    espn,
    sluice,
    status,

    async request(body = {}) {
      const answer = await sluice.api('POST', RUNS, { sport: 'FootballNcaa', seasonYear: 2023, ...body });
      expect(answer.status, JSON.stringify(answer.body)).toBe(202);
      return answer.body.correlationId;
    },

    when: (id, holds) =>
      until(
        async () => {
          const now = await status(id);
          return holds(now) && now;
        },
        { what: `run ${id} to satisfy ${holds}` },
      ),

    completed: (id) => seasons.when(id, ({ state }) => state === 'completed'),

    source: async (body) => seasons.completed(await seasons.request(body)),

    records: async (id) => (await sluice.api('GET', `/api/resourceIndex?correlationId=${id}`)).body.items,

    async expectTruth(sport = 'FootballNcaa', year = 2023, scope = sport === 'FootballNcaa' ? 'Fbs' : 'All') {
      const truth = espn.truth(sport, year, scope);
      expect(await seasonInTables(sluice.sql, truth)).toEqual(seasonInTruth(truth));
      return truth;
    },

    count: async (from) => (await sluice.sql(`SELECT count(*) AS n FROM ${from}`))[0].n,

    /** The requests that ESPN has had since the log was `from` long, as paths within their league. */
    asked: (from = 0) =>
      espn.requests
        .slice(from)
        .map(({ path, query }) =>
          path.startsWith('/apis/')
            ? path.replace(/^.*\//, '/') + query
            : path.replace(/^.*\/leagues\/[^/]+/, '') + pageOf(query),
        ),

    /** Collects every event, as a program outside Sluice would. */
    async subscribe() {
      const connection = await connect(sluice.env.AMQP_URL);
      connections.push(connection);
      const channel = await connection.createChannel();
      await channel.assertExchange('sluice.events', 'topic', { durable: true });
      const { queue } = await channel.assertQueue('', { exclusive: true });
      await channel.bindQueue(queue, 'sluice.events', '#');
      const events = [];
      const keep = ({ fields, properties, content }) =>
        events.push({ key: fields.routingKey, properties, body: JSON.parse(content.toString()) });
      await channel.consume(queue, keep, { noAck: true });
      return { events, channel, named: (prefix) => events.filter(({ key }) => key.startsWith(prefix)) };
    },

    async close() {
      await Promise.all(connections.map((connection) => connection.close()));
      await sluice.close();
      await espn.close();
    },
  };
  return seasons;
}

function pageOf(query) {
  const page = new URLSearchParams(query).get('page');
  return page && page !== '1' ? `?page=${page}` : '';
}

/** The same, with the season services running in one process, closed when the test ends. */
export async function startSeasons(mode, options = {}) {
  const seasons = await createSeasons(mode, options);
  onTestFinished(seasons.close);
  return Object.assign(seasons, { services: await seasons.sluice.up(SEASON_SERVICES) });
}

export const repeated = (items) => items.filter((item, index) => items.indexOf(item) !== index);
export const tierOf = (status, name) => status.tiers.find(({ tier }) => tier === name);
