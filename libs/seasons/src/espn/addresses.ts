import type { DocumentType, Sport } from '@sluice/contracts';
import { hash } from 'node:crypto';
import { LEAGUES } from './leagues/index.js';

const HOST = 'sports.core.api.espn.com';
export const ESPN_ORIGIN = `https://${HOST}`;
const SITE_HOST = 'site.api.espn.com';
export const SITE_ORIGIN = `https://${SITE_HOST}`;
const MAX_URL_LENGTH = 2000;

export type Api = 'core' | 'site';

/** How the stored addresses of each API begin. */
export const URI_PREFIXES: Record<Api, string> = { core: `http://${HOST}`, site: `http://${SITE_HOST}` };

/** The ids that an address names. ESPN's ids are always text: play ids do not fit in a number. */
export type AddressIds = Partial<Record<'id' | 'event' | 'team' | 'athlete' | 'type' | 'week', string>>;

/** A document's place at ESPN, in the one spelling that all of its links share. */
export interface Address {
  uri: string;
  /** SHA-256 of the lower-cased `uri`. Only the site API's have a query. */
  hash: string;
  sport: Sport;
  api: Api;
  /** What follows the league's path. */
  path: string;
  seasonYear: number | null;
  documentType: DocumentType;
  isCollection: boolean;
  ids: AddressIds;
}

const SEASON = '/seasons/:year';
const TYPE = `${SEASON}/types/:type`;
const GAME = '/events/:event/competitions/:competition';
const SIDE = `${GAME}/competitors/:team`;

const ROUTES: [template: string, type: DocumentType, isCollection?: true][] = [
  [`${SEASON}/athletes/:id`, 'AthleteSeason'],
  ['/events/:event', 'Event'],
  [GAME, 'EventCompetition'],
  [`${GAME}/status`, 'EventStatus'],
  [`${GAME}/drives`, 'EventDrives', true],
  [`${GAME}/plays`, 'EventPlays', true],
  [`${GAME}/odds`, 'EventOdds', true],
  [`${GAME}/probabilities`, 'EventProbabilities', true],
  [`${SIDE}/scores?(/:source)?`, 'EventScore'],
  [`${SIDE}/linescores`, 'EventLineScores', true],
  [`${SIDE}/statistics(/:split)?`, 'EventTeamStatistics'],
  [`${SIDE}/roster`, 'EventRoster'],
  [`${SIDE}/roster/:athlete/statistics(/:split)?`, 'PlayerGameStatistics'],
  [SEASON, 'Season'],
  [TYPE, 'SeasonType'],
  [`${TYPE}/weeks`, 'SeasonWeeks', true],
  [`${TYPE}/weeks/:week`, 'SeasonWeek'],
  ['/venues/:id', 'Venue'],
  ['/franchises/:id', 'Franchise'],
  ['/athletes/:id', 'Athlete'],
  [`${SEASON}/teams/:id`, 'TeamSeason'],
  [`${SEASON}/teams/:id/events`, 'TeamSchedule', true],
  [`${SEASON}/coaches/:id`, 'CoachSeason'],
  [`${TYPE}/groups/:id`, 'GroupSeason'],
  [`${TYPE}/groups(/:id/children)?`, 'GroupChildren', true],
  [`${TYPE}/groups/:id/teams`, 'GroupTeams', true],
  [`${SEASON}/rankings/:id`, 'Ranking'],
  [`${TYPE}/weeks/:week/rankings/:id`, 'RankingWeek'],
  [`/venues|${SEASON}/(teams|rankings|teams/\\d+/(athletes|coaches))`, 'Other', true],
];

const PATTERNS = ROUTES.map(([template, documentType, isCollection = false]) => ({
  pattern: new RegExp(`^(${template.replace(/:(\w+)/g, '(?<$1>-?\\d{1,30})')})$`),
  documentType,
  isCollection,
}));

export function addressIn(sport: Sport, path: string): Address {
  const uri = URI_PREFIXES.core + LEAGUES[sport].path + path;
  const route = PATTERNS.find(({ pattern }) => pattern.test(path));
  const year = /^\/seasons\/([12]\d{3})(\/|$)/.exec(path)?.[1];
  return {
    uri,
    hash: hash('sha256', uri.toLowerCase()),
    sport,
    api: 'core',
    path,
    seasonYear: year ? Number(year) : null,
    documentType: route?.documentType ?? 'Other',
    isCollection: route?.isCollection ?? false,
    ids: { ...route?.pattern.exec(path)?.groups },
  };
}

const SCOREBOARD_KEYS = ['dates', 'seasontype', 'week', 'groups'] as const;

/** `dates` is a year, with `seasontype` and `week`, or else YYYYMM or YYYYMMDD. */
export type ScoreboardQuery = Partial<Record<(typeof SCOREBOARD_KEYS)[number], string>>;

function siteAddress(
  sport: Sport,
  path: string,
  facts: Pick<Address, 'documentType' | 'seasonYear' | 'ids'>,
): Address {
  const uri = URI_PREFIXES.site + LEAGUES[sport].sitePath + path;
  return { uri, hash: hash('sha256', uri), sport, api: 'site', path, isCollection: false, ...facts };
}

export function summaryAddress(sport: Sport, event: string): Address {
  return siteAddress(sport, `/summary?event=${event}`, {
    documentType: 'EventSummary',
    seasonYear: null,
    ids: { event },
  });
}

export function scoreboardAddress(sport: Sport, query: ScoreboardQuery): Address {
  const pairs = SCOREBOARD_KEYS.flatMap((key) => (query[key] ? `${key}=${query[key]}` : []));
  const seasonYear = query.week && /^[12]\d{3}$/.test(query.dates ?? '') ? Number(query.dates) : null;
  const path = `/scoreboard${pairs.length > 0 ? '?' : ''}${pairs.join('&')}`;
  return siteAddress(sport, path, { documentType: 'Scoreboard', seasonYear, ids: {} });
}

function siteAddressOf(path: string, { searchParams }: URL): Address | undefined {
  const league = Object.values(LEAGUES).find(({ sitePath }) => path.startsWith(`${sitePath}/`));
  const query = Object.fromEntries([...searchParams].map(([key, value]) => [key.toLowerCase(), value]));
  const name = league && path.slice(league.sitePath.length);
  if (name === '/summary' && /^\d{1,30}$/.test(query.event ?? ''))
    return summaryAddress(league!.sport, query.event!);
  const isScoreboard =
    name === '/scoreboard' && SCOREBOARD_KEYS.every((key) => /^\d{0,8}$/.test(query[key] ?? ''));
  return isScoreboard ? scoreboardAddress(league!.sport, query) : undefined;
}

/**
 * Reads a link to one of the leagues. Links differ in scheme and query, and some name ESPN's private
 * host. `otherHost` admits the host of ESPN_BASE_URL too.
 */
export function addressOf(link: string, otherHost?: string): Address | undefined {
  const url = link.length <= MAX_URL_LENGTH ? URL.parse(link.trim()) : null;
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const host = url.host.replace(/\.pvt$/, '.com').replace('site.web.', 'site.');
  if (![HOST, SITE_HOST, otherHost].includes(host)) return undefined;
  const path = url.pathname
    .toLowerCase()
    .replace(/\/{2,}/g, '/')
    .replace(/\/$/, '');
  if (path.startsWith('/apis/')) return siteAddressOf(path, url);
  const league = Object.values(LEAGUES).find((candidate) => `${path}/`.startsWith(`${candidate.path}/`));
  const address = league && addressIn(league.sport, path.slice(league.path.length));
  // Escapes lengthen a link, and the stored spelling must be readable again.
  return address && address.uri.length <= MAX_URL_LENGTH ? address : undefined;
}

/** The name that existing consumers know an index by: the path's segments that hold no digits. */
export function resourceIndexName({ uri }: Address): string {
  const segments = new URL(uri).pathname.split('/').filter((segment) => /^(v2|\D+)$/.test(segment));
  return ['espn', ...segments].join('.');
}
