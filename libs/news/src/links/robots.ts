import robotsParserModule from 'robots-parser';
import { normalizeUrl } from './url-identity.js';

// The package's typings declare a default export that its CommonJS build does not have.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

/** RFC 9309 asks a crawler to read at least this much. */
export const MAX_ROBOTS_LENGTH = 512 * 1024;
const MAX_CRAWL_DELAY_SECONDS = 86_400;

export interface RobotsRules {
  allows(url: string): boolean;
  crawlDelayMs: number;
  sitemaps: string[];
}

/** What one origin's robots.txt tells `agent`. An empty text allows everything. */
export function parseRobots(text: string, origin: string, agent: string): RobotsRules {
  const robots = robotsParser(`${origin}/robots.txt`, text.slice(0, MAX_ROBOTS_LENGTH));
  const delaySeconds = Math.min(Math.max(robots.getCrawlDelay(agent) ?? 0, 0), MAX_CRAWL_DELAY_SECONDS);
  return {
    allows: (url) => robots.isAllowed(url, agent) !== false,
    crawlDelayMs: Math.ceil(delaySeconds * 1000),
    sitemaps: [...new Set(robots.getSitemaps().flatMap((url) => normalizeUrl(url, origin) ?? []))],
  };
}
