import { Injectable } from '@nestjs/common';
import { forgetUnusedListings, type Visit, VisitInterrupted } from '@sluice/news/crawling';
import { holdMember, updateMember } from '@sluice/news/datasets';
import { addLinks, countKnownLinks, LINKS_PER_TRANSACTION } from '@sluice/news/links';
import type { ListedLink } from '@sluice/news/listings';
import { adoptHosts, findOutlet, Outlet, recordDiscovery, updateOutlet } from '@sluice/news/outlets';
import { hostOfOutlet, isWithinOutlet, siteHost, urlKey } from '@sluice/news/urls';
import { Database, storableText } from '@sluice/platform/database';
import { HttpError } from '@sluice/platform/http';
import { Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { ListingReader } from '../listings/listing-reader.js';
import { linksDiscovered, outletsVisited } from '../metrics.js';
import type { DiscoveryWindow } from './discovery-window.js';
import { LinkSelection } from './link-selection.js';
import { reachHome } from './reach-home.js';
import { SourceSurvey } from './source-survey.js';
import { dayOf, type VisitReport, windowWarnings } from './visit-report.js';

const MAX_WARNINGS = 6;
const PLAN_LIFE_MS = 7 * 86_400_000;

/** Finds one outlet's links and stores them. What has been read is stored even if the visit is cut short. */
@Injectable()
export class OutletDiscoverer {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Gives nothing for an outlet that has been removed meanwhile. */
  async discover(visit: Visit, host: string, window: DiscoveryWindow): Promise<VisitReport | undefined> {
    const source = await findOutlet(this.database, host);
    if (!source) return undefined;
    const reader = new ListingReader(visit, this.database, source);
    const selection = new LinkSelection(host, window, source);
    const survey = new SourceSurvey(reader, selection);
    let interruption: VisitInterrupted | undefined;
    try {
      await this.readListings(visit, source, reader, selection, survey);
    } catch (error) {
      if (error instanceof VisitInterrupted) interruption = error;
      else if (error instanceof HttpError) reader.noteError(error);
      else throw error;
    }

    selection.settleStrays();
    if (selection.scope.adopted.size > 0) await adoptHosts(this.database, host, [...selection.scope.adopted]);
    const { selected, beyondCap, forgotten, undated } = selection.result();
    const added = await this.addLinks(visit, host, selected);
    const { pause } = visit.lease;
    if (interruption && !pause) throw interruption;

    const known =
      beyondCap.length > 0
        ? await countKnownLinks(
            this.database,
            visit.dataset.id,
            beyondCap.map(({ url }) => urlKey(url)),
          )
        : 0;
    // If the dataset has all the next oldest, an earlier backfill has taken the rest too.
    const left = beyondCap.length - known + (known < beyondCap.length ? forgotten : 0);
    const counts = {
      found: selected.length,
      added,
      left,
      listedFrom: dayOf(selection.reach.from),
      listedUntil: dayOf(selection.reach.until),
    };
    const hasUnreadSitemaps = survey.hasUnreadSitemaps && (added > 0 || window.isBackfill);
    const problems = [
      ...reader.problems,
      ...(interruption ? [`the visit was cut short: ${interruption.message}`] : []),
    ];
    const isBroken = !interruption && (!reader.hasReadAny || (selection.isEmpty && problems.length > 0));
    const emptiness =
      selection.isEmpty && !interruption && !window.isBackfill && !selection.reach.from
        ? ['it lists no links']
        : [];
    const warnings = [
      ...windowWarnings(window, counts, { undated, hasUnreadSitemaps }),
      ...selection.warnings,
      ...emptiness,
      ...problems,
    ];
    const report = {
      host,
      ...counts,
      error: isBroken ? problems.slice(0, MAX_WARNINGS).join('; ') || 'nothing could be read' : null,
      warnings: isBroken ? [] : warnings.slice(0, MAX_WARNINGS),
      isIncomplete: reader.isIncomplete || (emptiness.length > 0 && !isBroken),
      isInterrupted: interruption !== undefined,
    };

    const pauseCause = pause?.cause === 'blocked' ? 'blocked' : 'unreachable';
    // A site that listed stories before, or whose home page has not even a menu, is showing a notice.
    const isDown = source.listedFrom !== null || (survey.home?.isPage && survey.home.links.length === 0);
    const emptyCause = survey.home?.isScriptOnly ? 'needs_javascript' : isDown ? 'unreachable' : 'no_links';
    const failure = interruption
      ? selection.isEmpty
        ? pauseCause
        : null
      : isBroken
        ? (reader.firstCause ?? 'unreachable')
        : emptiness.length > 0
          ? emptyCause
          : null;
    const homeUrl = survey.home?.isPage ? survey.home.finalUrl : undefined;
    await recordDiscovery(this.database, source.id, {
      discoveryCause: failure,
      discoveryError: report.error ?? (failure && interruption ? interruption.message : null),
      listedFrom: selection.reach.from,
      listedUntil: selection.reach.until,
      movedTo: homeUrl === undefined ? source.movedTo : hasMoved(source, homeUrl) ? homeUrl : null,
      blockedListings: reader.blocked,
    });
    await this.record(visit, source, report);
    return report;
  }

  /** Tries what worked before, and explores the site if that gives nothing. */
  private async readListings(
    visit: Visit,
    source: Outlet,
    reader: ListingReader,
    selection: LinkSelection,
    survey: SourceSurvey,
  ): Promise<void> {
    const homeUrl = await reachHome(visit, { homeUrl: source.homeUrl, wasRead: source.exploredAt !== null });
    if (homeUrl !== source.homeUrl) await updateOutlet(this.database, source.id, { homeUrl });
    const { isBackfill } = selection.window;
    const isFresh = !isBackfill && Date.now() - (source.exploredAt?.getTime() ?? 0) < PLAN_LIFE_MS;
    const known = (isFresh && source.listingPlan) || [];
    await survey.revisit(known);
    const isSound =
      known.length > 0 && !selection.isEmpty && known.every((listing) => reader.hasRead(listing));
    const explored = isSound ? undefined : await survey.explore(homeUrl);
    await survey.readRecipe(source.recipe);
    await survey.reachBack();

    // Links already in hand would make sound listings look useless, so then the next visit makes the plan.
    let listingPlan = known.length > 0 ? explored && [] : explored;
    if (reader.releaseHeldListings()) {
      await new SourceSurvey(reader, selection).explore(homeUrl);
      listingPlan = [];
    }
    if (!listingPlan || isBackfill || reader.isIncomplete) return;
    await updateOutlet(this.database, source.id, { listingPlan, exploredAt: new Date() });
    await forgetUnusedListings(this.database, source.id);
  }

  private async addLinks(
    { dataset, correlationId }: Visit,
    source: string,
    links: ListedLink[],
  ): Promise<number> {
    let added = 0;
    for (let at = 0; at < links.length; at += LINKS_PER_TRANSACTION) {
      const some = links
        .slice(at, at + LINKS_PER_TRANSACTION)
        .map((link) => ({ ...link, source, listedBy: ['home'] }));
      added += await this.database.transaction(async (tx) =>
        (await holdMember(tx, dataset.id, source))
          ? addLinks(tx, this.outbox, dataset, some, correlationId)
          : 0,
      );
    }
    linksDiscovered.inc({ dataset: dataset.slug }, added);
    return added;
  }

  private async record({ dataset, lease }: Visit, source: Outlet, report: VisitReport): Promise<void> {
    const outcome = { linksLeft: report.left, discoveryWarnings: report.warnings.map(storableText) };
    await updateMember(this.database, { datasetId: dataset.id, sourceId: source.id }, outcome);
    if (!report.error && !report.isInterrupted) lease.forgetBlocks();
    outletsVisited.inc({ dataset: dataset.slug, outcome: report.error ? 'failed' : 'read' });
    log.info(
      report,
      `Discovery of ${source.host} ${report.error ? 'failed' : `added ${report.added} links`}`,
    );
  }
}

const hasMoved = ({ host, homeUrl }: Outlet, finalUrl: string) =>
  ![hostOfOutlet(host), siteHost(homeUrl)].some((known) => isWithinOutlet(finalUrl, known));
