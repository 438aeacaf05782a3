import { ArchiveSettings } from '@sluice/news/archives';
import { loadCrawlConfig } from '@sluice/news/crawling';
import { parseTypedUrl, siteHost } from '@sluice/news/urls';
import { loadSettings } from '@sluice/platform/config';
import { describeError, UsageError } from '@sluice/platform/errors';
import { refuseToReplace, writeWholeFile } from '@sluice/platform/files';
import { type Exchange, exchangeLine, userAgent, withoutSecrets } from '@sluice/platform/http';
import { currentSeasonYear, EspnSettings, LEAGUES } from '@sluice/seasons/espn';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { sportOf } from '../../../seasons/arguments.js';
import type { Check } from '../check.js';
import { archiveProbes } from './archive-probes.js';
import { espnProbes } from './espn-probes.js';
import { outletProbe } from './outlet-probe.js';
import { Finding, type Probe, ProbeRequests, type Verdict } from './probe.js';

export interface LiveOptions {
  sport?: string;
  season?: number;
  outlet?: string;
  record?: string;
  force?: boolean;
}

export interface LiveCheck extends Check {
  verdict: Verdict;
  field?: string;
  requests: number;
}

/** Both archives have it, and it belongs to no publisher. */
const SITE_IN_ARCHIVES = 'example.org';

function fixFor(verdict: Finding['verdict'], contactUrl: string | undefined): string {
  const fixes = {
    refused: `Sluice asked as "${userAgent(contactUrl)}", and does not work around a refusal. ${
      contactUrl
        ? 'Try later, or from another network.'
        : 'Set SLUICE_CONTACT_URL to a page where you can be reached.'
    }`,
    unreachable: 'Check the network and any proxy, or try later.',
    changed: 'Run this again with --record FILE, and send the file with a bug report.',
  };
  return fixes[verdict];
}

async function runProbe(probe: Probe, exchanges: Exchange[], contactUrl?: string): Promise<LiveCheck> {
  const requests = new ProbeRequests(probe);
  const outcome = await probe.run(requests).then(
    (detail) => ({ status: 'ok', verdict: 'works', detail }) as const,
    (error: unknown) => {
      const { verdict, message, field } =
        error instanceof Finding ? error : new Finding('changed', describeError(error));
      return {
        status: 'failed',
        verdict,
        detail: withoutSecrets(message),
        field,
        fix: fixFor(verdict, contactUrl),
      } as const;
    },
  );
  await probe.http.close();
  exchanges.push(...requests.exchanges);
  return { name: probe.name, ...outcome, requests: requests.exchanges.length };
}

/** Tries each outside service with a few requests, and stores nothing. */
export async function checkLive(options: LiveOptions): Promise<LiveCheck[]> {
  const outlet = options.outlet === undefined ? undefined : parseTypedUrl(options.outlet);
  if (options.outlet !== undefined && !outlet)
    throw new UsageError(`--outlet: "${options.outlet}" is not a web address.`);
  if (options.record && !options.force) refuseToReplace(options.record);
  const sport = sportOf(options);
  const year = options.season ?? currentSeasonYear(LEAGUES[sport], new Date()) - 1;
  const espn = loadSettings(EspnSettings);
  const crawl = loadCrawlConfig();
  const { contactUrl } = crawl.settings;
  const exchanges: Exchange[] = [];
  const run = (probe: Probe) => runProbe(probe, exchanges, contactUrl);

  const checks: LiveCheck[] = [];
  for (const probe of espnProbes(sport, year, espn)) {
    // Both APIs share one pace.
    if (checks.length > 0) await sleep(espn.pace.gapMs);
    checks.push(await run(probe));
  }
  const others = [
    ...archiveProbes(outlet ? siteHost(outlet) : SITE_IN_ARCHIVES, loadSettings(ArchiveSettings), contactUrl),
    ...(outlet ? [outletProbe(outlet, crawl)] : []),
  ];
  checks.push(...(await Promise.all(others.map(run))));
  if (options.record) await writeWholeFile(options.record, Readable.from(exchanges.map(exchangeLine)));
  return checks;
}
