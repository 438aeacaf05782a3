import { Injectable } from '@nestjs/common';
import type { Visit } from '@sluice/news/crawling';
import { addLinks, LINKS_PER_TRANSACTION } from '@sluice/news/datasets';
import { Database, storableText } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { HttpError } from '@sluice/platform/http';
import { Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { ListingReader } from '../listings/listing-reader.js';
import { ListingStore } from '../listings/listing-store.js';
import type { ListingRef } from '../listings/listing.js';
import { linksDiscovered, sourcesVisited } from '../metrics.js';
import { backfillWarnings, type DiscoveryWindow } from './discovery-window.js';
import { LinkSelection } from './link-selection.js';
import { reachHome } from './reach-home.js';
import { SourceSurvey } from './source-survey.js';

export interface SourceReport {
  host: string;
  /** Links in the window, up to the cap. */
  found: number;
  /** Those that the dataset did not have. */
  added: number;
  /** Why nothing could be read. */
  error: string | null;
  /** What was left out, such as listings that could not be read while others could. */
  warnings: string[];
  /** True when another try may find more. */
  isIncomplete: boolean;
}

interface Source {
  id: number;
  host: string;
  homeUrl: string;
  wasRead: boolean;
  /** Null when the site is due to be explored again. */
  plan: ListingRef[] | null;
}

const MAX_WARNINGS = 5;

/** Finds one source's links and stores them. */
@Injectable()
export class SourceDiscoverer {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  async discover(visit: Visit, window: DiscoveryWindow): Promise<SourceReport> {
    const source = await this.loadSource(visit.lease.host);
    const store = new ListingStore(this.database, source.id);
    const reader = new ListingReader(visit, store);
    const selection = new LinkSelection(source.host, window);
    try {
      const homeUrl = await reachHome(visit, source);
      if (homeUrl !== source.homeUrl) await this.moveHome(source, homeUrl);
      const plan = await readListings(source, reader, selection);
      if (plan && !reader.isIncomplete) await this.savePlan(source, plan, store);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      reader.note(describeError(error));
      reader.isIncomplete ||= error.isTransient;
    }

    const links = selection.selected().map((link) => ({ ...link, source: source.host }));
    let added = 0;
    for (let at = 0; at < links.length; at += LINKS_PER_TRANSACTION) {
      const some = links.slice(at, at + LINKS_PER_TRANSACTION);
      added += await this.database.transaction((tx) =>
        addLinks(tx, this.outbox, visit.dataset, some, visit.correlationId),
      );
    }
    const problems = [...backfillWarnings(window, links.length), ...reader.problems].slice(0, MAX_WARNINGS);
    const isBroken = !reader.hasReadAny || (selection.isEmpty && problems.length > 0);
    const report = {
      host: source.host,
      found: links.length,
      added,
      error: isBroken ? problems.join('; ') || 'nothing could be read' : null,
      warnings: isBroken ? [] : selection.isEmpty ? ['it lists no links'] : problems,
      isIncomplete: reader.isIncomplete || (selection.isEmpty && !isBroken),
    };
    await this.record(visit, source, report);
    return report;
  }

  private async loadSource(host: string): Promise<Source> {
    const [source] = await this.database.query<Source>(
      `SELECT id, host, home_url AS "homeUrl", explored_at IS NOT NULL AS "wasRead",
              CASE WHEN explored_at > now() - interval '7 days' THEN listing_plan END AS plan
       FROM sources WHERE host = $1`,
      [host],
    );
    return source!;
  }

  private async moveHome(source: Source, homeUrl: string): Promise<void> {
    await this.database.query('UPDATE sources SET home_url = $2 WHERE id = $1', [source.id, homeUrl]);
    source.homeUrl = homeUrl;
  }

  private async savePlan(source: Source, plan: ListingRef[], store: ListingStore): Promise<void> {
    await this.database.query('UPDATE sources SET listing_plan = $2, explored_at = now() WHERE id = $1', [
      source.id,
      JSON.stringify(plan),
    ]);
    await store.forgetUnused();
  }

  private async record({ dataset, lease }: Visit, source: Source, report: SourceReport): Promise<void> {
    await this.database.query(
      'UPDATE sources SET last_discovered_at = now(), discovery_error = $2 WHERE id = $1',
      [source.id, report.error && storableText(report.error)],
    );
    if (!report.error) lease.forgetBlocks();
    linksDiscovered.inc({ dataset: dataset.slug }, report.added);
    sourcesVisited.inc({ dataset: dataset.slug, outcome: report.error ? 'failed' : 'read' });
    log.info(
      report,
      `Discovery of ${source.host} ${report.error ? 'failed' : `added ${report.added} links`}`,
    );
  }
}

/** Tries what worked before, and explores the site if that gives nothing. Returns a new plan, if it made one. */
async function readListings(
  source: Source,
  reader: ListingReader,
  selection: LinkSelection,
): Promise<ListingRef[] | undefined> {
  const { isBackfill } = selection.window;
  const survey = new SourceSurvey(reader, selection);
  if (source.plan?.length && !isBackfill) {
    await survey.revisit(source.plan);
    if (!selection.isEmpty && source.plan.every((listing) => reader.hasRead(listing))) return undefined;
    // Links already in hand would make sound listings look useless, so the next visit makes the plan.
    await survey.explore(source.homeUrl);
    return [];
  }
  const plan = await survey.explore(source.homeUrl);
  return isBackfill ? undefined : plan;
}
