import type { ArchiveName } from '@sluice/contracts';
import { Env } from '@sluice/platform/config';
import { IsNumber, IsOptional, Matches, Max, Min } from 'class-validator';

const BASE_URL = [/^https?:\/\/[^\s/?#]+[^\s?#]*$/, { message: 'must be an http or https address' }] as const;

export class ArchiveSettings {
  @Env('WAYBACK_BASE_URL')
  @IsOptional()
  @Matches(...BASE_URL)
  waybackUrl?: string;

  /** Stands in for both the index and the data host. */
  @Env('COMMONCRAWL_BASE_URL')
  @IsOptional()
  @Matches(...BASE_URL)
  commonCrawlUrl?: string;

  /** Multiplies the gaps and pauses. Below 1 it applies only to a base address of the operator's own. */
  @Env('ARCHIVE_PACE_FACTOR')
  @IsNumber()
  @Min(0.001)
  @Max(1000)
  paceFactor: number = 1;
}

export interface ArchiveEndpoint {
  title: string;
  indexUrl: string;
  dataUrl: string;
  /** The name under which it is paced and paused. */
  host: string;
  indexGapMs: number;
  replayGapMs: number;
  /** Multiplies its pauses. */
  paceFactor: number;
}

const PUBLIC = {
  // Its staff ask for 80% of 30 index and 600 replay requests a minute.
  wayback: {
    title: 'The Wayback Machine',
    indexUrl: 'https://web.archive.org',
    dataUrl: 'https://web.archive.org',
    indexGapMs: 2500,
    replayGapMs: 125,
  },
  // The gaps that its own client, cdx_toolkit, keeps.
  commoncrawl: {
    title: 'Common Crawl',
    indexUrl: 'https://index.commoncrawl.org',
    dataUrl: 'https://data.commoncrawl.org',
    indexGapMs: 1000,
    replayGapMs: 550,
  },
};
/** For the jitter of timers and networks. */
const GAP_MARGIN = 1.05;

export function endpointOf(name: ArchiveName, settings: ArchiveSettings): ArchiveEndpoint {
  const usual = PUBLIC[name];
  const own = (name === 'wayback' ? settings.waybackUrl : settings.commonCrawlUrl)?.replace(/\/+$/, '');
  const { host, hostname } = new URL(own ?? usual.indexUrl);
  const isPublic = /(^|\.)(archive|commoncrawl)\.org\.?$/.test(hostname);
  const factor = isPublic ? Math.max(1, settings.paceFactor) : settings.paceFactor;
  return {
    title: usual.title,
    indexUrl: own ?? usual.indexUrl,
    dataUrl: own ?? usual.dataUrl,
    host: own ? `${host}/${name}` : host,
    indexGapMs: GAP_MARGIN * factor * usual.indexGapMs,
    replayGapMs: GAP_MARGIN * factor * usual.replayGapMs,
    paceFactor: factor,
  };
}
