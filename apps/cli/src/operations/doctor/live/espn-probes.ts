import type { DocumentType, Sport } from '@sluice/contracts';
import { describeError } from '@sluice/platform/errors';
import { HttpClient } from '@sluice/platform/http';
import {
  type Address,
  addressIn,
  type EspnSettings,
  firstScoreboards,
  type JsonView,
  LEAGUES,
  linksIn,
  scopesOf,
  viewOf,
} from '@sluice/seasons/espn';
import { type Projection, projectDocument } from '@sluice/seasons/parsers';
import { requestFor } from '../../../../../espn-fetcher/src/fetching/espn-client.js';
import { readResponse } from '../../../../../espn-fetcher/src/fetching/read-response.js';
import { absentPart, neededFields } from './espn-fields.js';
import { assertServed, Finding, missingField, type Probe, type ProbeRequests } from './probe.js';

/** ESPN lacks parts of some games and has days without any, so a field has changed only if this many lack it. */
const TRIES = 3;

interface Read extends Projection {
  view: JsonView;
}

function jsonIn(body: Buffer): JsonView | undefined {
  try {
    return viewOf(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

class EspnReader {
  constructor(
    private readonly requests: ProbeRequests,
    private readonly settings: EspnSettings,
  ) {}

  /** The first of these documents that has all that Sluice needs. */
  async firstSound(addresses: Address[]): Promise<Read> {
    const [address, ...others] = addresses.slice(0, TRIES);
    try {
      return await this.read(address!);
    } catch (error) {
      if (others.length === 0 || (error as Finding).verdict !== 'changed') throw error;
      return this.firstSound(others);
    }
  }

  async read(address: Address): Promise<Read> {
    const response = await this.requests.send(
      requestFor(address, 1, this.settings),
      this.settings.pace.gapMs,
    );
    assertServed(response);
    const { pathname } = new URL(response.url);
    if (response.status !== 200)
      throw new Finding('changed', `${pathname} answered HTTP ${response.status}.`);
    const view = jsonIn(response.body);
    if (!view) throw new Finding('changed', `${pathname} is not JSON.`);
    for (const field of neededFields(address.documentType, LEAGUES[address.sport].game)) {
      const absent = absentPart(view, field);
      if (absent) throw missingField(absent, pathname);
    }
    const outcome = readResponse(response, address, 1, Date.now());
    if (outcome.kind !== 'document')
      throw new Finding('changed', `${pathname} is not the document that it used to be.`);
    try {
      return { view, ...projectDocument(address, outcome.body) };
    } catch (error) {
      throw new Finding('changed', `${pathname}: ${describeError(error)}`);
    }
  }
}

function linksOfType(links: (Address | undefined)[] = [], type: DocumentType, field: string): Address[] {
  const found = links.filter((link) => link?.documentType === type) as Address[];
  if (found.length === 0) throw new Finding('changed', `${field} leads to no ${type} document.`, field);
  return found;
}

async function readSiteApi(espn: EspnReader, sport: Sport, year: number): Promise<string> {
  const scoreboards = firstScoreboards(sport, year, scopesOf(LEAGUES[sport])[0]!);
  // A season's first and last days may have no games.
  const { children } = await espn.firstSound(scoreboards.slice(Math.floor(scoreboards.length / 2)));
  const summaries = linksOfType(children, 'EventSummary', 'events[].id');
  const { rows } = await espn.firstSound(summaries);
  if (!rows?.plays?.length)
    throw new Finding('changed', "A game's plays are there, and none can be read.", 'plays');
  return `A scoreboard of ${sport} ${year} lists ${summaries.length} games, and one of them has ${rows.plays.length} plays.`;
}

async function readCoreApi(espn: EspnReader, sport: Sport, year: number): Promise<string> {
  await espn.read(addressIn(sport, `/seasons/${year}`));
  const teams = await espn.read(addressIn(sport, `/seasons/${year}/teams`));
  const [team] = linksOfType(linksIn(teams.view), 'TeamSeason', 'items[].$ref');
  await espn.read(team!);
  const schedule = await espn.read(addressIn(sport, `${team!.path}/events`));
  await espn.firstSound(linksOfType(linksIn(schedule.view), 'Event', 'items[].$ref'));
  return `It gives ${sport} ${year}, its teams, a team's schedule and a game.`;
}

export function espnProbes(sport: Sport, year: number, settings: EspnSettings): Probe[] {
  const { contactUrl, timeoutSeconds } = settings;
  const probe = (name: string, maxRequests: number, read: typeof readSiteApi): Probe => ({
    name,
    maxRequests,
    http: new HttpClient({ contactUrl, guard: 'off', breaker: 'off', timeoutMs: 1000 * timeoutSeconds }),
    run: (requests) => read(new EspnReader(requests, settings), sport, year),
  });
  return [probe('ESPN site API', 2 * TRIES, readSiteApi), probe('ESPN core API', 4 + TRIES, readCoreApi)];
}
