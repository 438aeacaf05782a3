import robotsParserModule from 'robots-parser';
import { canonicalEscapes, normalizeUrl } from '@sluice/news/urls';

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

const GROUP_FIELDS = ['user-agent', 'allow', 'disallow', 'crawl-delay'];
const SECONDS_PER_UNIT: Record<string, number> = { ms: 0.001, m: 60, h: 3600 };

/** One spelling for a path and a rule alike, as RFC 9309 asks: only what must stay escaped is. */
function comparablePath(text: string): string {
  const escaped = text
    .replace(/\p{Cs}/gu, '')
    .replace(/[^\w.~%/?&=*$:@!,;+()-]+/gu, (run) => encodeURIComponent(run).replaceAll("'", '%27'));
  return canonicalEscapes(escaped);
}

/** People write "10s", "2 min" and "0,5". */
function seconds(value: string): number {
  const [, amount = '0', unit = ''] =
    /^(\d*[.,]?\d+(?:e\d+)?)\s?(ms|milli|m|h)?/i.exec(value.slice(0, 30)) ?? [];
  return (
    Number(amount.replace(',', '.')) * (SECONDS_PER_UNIT[unit.toLowerCase().replace('milli', 'ms')] ?? 1)
  );
}

/** The fields of the file's first 512 KB. Half a rule could allow too much, so a line that the limit cuts is left out. */
function fieldsOf(text: string): [name: string, value: string][] {
  const lines = text.slice(0, MAX_ROBOTS_LENGTH).split(/\r\n?|\n/);
  if (text.length > MAX_ROBOTS_LENGTH) lines.pop();
  return lines.map((line) => {
    const [name, ...value] = line.split('#', 1)[0]!.split(':');
    return [name!.trim().toLowerCase(), value.join(':').trim()];
  });
}

/**
 * The lines that make up groups, with every other crawler under one name and no name twice in a group. The parser
 * copies each rule for each name, so thousands of both would fill the heap.
 */
function groupLines(fields: [name: string, value: string][], agent: string): string[] {
  const productOf = (text: string) => text.split('/', 1)[0]!.trim().toLowerCase();
  const named = new Set<string>();
  return fields.flatMap(([name, value]) => {
    // The parser would end a group at any other line, such as a sitemap's.
    if (!GROUP_FIELDS.includes(name)) return [];
    if (name !== 'user-agent') {
      named.clear();
      return `${name}: ${name === 'crawl-delay' ? seconds(value) : comparablePath(value)}`;
    }
    const product = ['*', productOf(agent)].find((known) => known === productOf(value)) ?? '(another)';
    if (named.has(product)) return [];
    named.add(product);
    return `${name}: ${product}`;
  });
}

/** What one origin's robots.txt tells `agent`. An empty text allows everything. */
export function parseRobots(text: string, origin: string, agent: string): RobotsRules {
  const fields = fieldsOf(text);
  const robots = robotsParser(`${origin}/robots.txt`, groupLines(fields, agent).join('\n'));
  const delaySeconds = Math.min(robots.getCrawlDelay(agent) ?? 0, MAX_CRAWL_DELAY_SECONDS);
  const sitemaps = fields.filter(([name, value]) => name === 'sitemap' && value);
  return {
    allows(address) {
      const url = new URL(address);
      return robots.isAllowed(url.origin + comparablePath(url.pathname + url.search), agent) !== false;
    },
    crawlDelayMs: Math.ceil(delaySeconds * 1000),
    sitemaps: [...new Set(sitemaps.flatMap(([, url]) => normalizeUrl(url, origin) ?? []))],
  };
}
