import type { DocumentType, Sport } from '@sluice/contracts';
import { hash } from 'node:crypto';
import { LEAGUES } from './leagues.js';

const HOST = 'sports.core.api.espn.com';
export const ESPN_ORIGIN = `https://${HOST}`;
const MAX_URL_LENGTH = 2000;

/** The ids that an address names. ESPN's ids are always text: play ids do not fit in a number. */
export type AddressIds = Partial<Record<'id' | 'event' | 'team' | 'athlete' | 'type' | 'week', string>>;

/** A document's place at ESPN, in the one spelling that all of its links share. */
export interface Address {
  uri: string;
  /** SHA-256 of the lower-cased `http://host/path`, with no query. */
  hash: string;
  sport: Sport;
  /** The path after the league's. */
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
  [`${TYPE}/groups/:id/children`, 'GroupChildren', true],
  [`${TYPE}/groups/:id/teams`, 'GroupTeams', true],
  [`${SEASON}/rankings/:id`, 'Ranking'],
  [`${TYPE}/weeks/:week/rankings/:id`, 'RankingWeek'],
  [`/venues|${SEASON}/(teams|rankings|types/\\d+/groups|teams/\\d+/(athletes|coaches))`, 'Other', true],
];

const PATTERNS = ROUTES.map(([template, documentType, isCollection = false]) => ({
  pattern: new RegExp(`^(${template.replace(/:(\w+)/g, '(?<$1>-?\\d{1,30})')})$`),
  documentType,
  isCollection,
}));

export function addressIn(sport: Sport, path: string): Address {
  const uri = `http://${HOST}${LEAGUES[sport].path}${path}`;
  const route = PATTERNS.find(({ pattern }) => pattern.test(path));
  const year = /^\/seasons\/([12]\d{3})(\/|$)/.exec(path)?.[1];
  return {
    uri,
    hash: hash('sha256', uri.toLowerCase()),
    sport,
    path,
    seasonYear: year ? Number(year) : null,
    documentType: route?.documentType ?? 'Other',
    isCollection: route?.isCollection ?? false,
    ids: { ...route?.pattern.exec(path)?.groups },
  };
}

/**
 * Reads a link to one of the four leagues. Links differ in scheme and query, and some name ESPN's private
 * host. `otherHost` admits the host of ESPN_BASE_URL too.
 */
export function addressOf(link: string, otherHost?: string): Address | undefined {
  const url = link.length <= MAX_URL_LENGTH ? URL.parse(link.trim()) : null;
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  if (url.host.replace(/\.pvt$/, '.com') !== HOST && url.host !== otherHost) return undefined;
  const path = url.pathname
    .toLowerCase()
    .replace(/\/{2,}/g, '/')
    .replace(/\/$/, '');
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
