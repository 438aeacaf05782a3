import type { DiscoveryCause } from '@sluice/contracts';
import type { DiscoveryResult, Outlet } from '@sluice/news/outlets';
import { hostOfOutlet, isWithinOutlet, siteHost } from '@sluice/news/urls';
import type { OutletSurvey } from './outlet-survey.js';
import { listsNothing, type VisitReport } from './visit-report.js';

/** Why the host was paused during a visit. */
interface Pause {
  cause: string;
  reason: string;
}

function causeOfEmptiness(outlet: Outlet, { home }: OutletSurvey): DiscoveryCause {
  if (home?.isScriptOnly) return 'needs_javascript';
  // A site that listed stories before, or whose home page has not even a menu, is showing a notice.
  const isDown = outlet.listedFrom !== null || (home?.format === 'page' && home.links.length === 0);
  return isDown ? 'unreachable' : 'no_links';
}

function failureOf(
  outlet: Outlet,
  survey: OutletSurvey,
  { error }: VisitReport,
  pause?: Pause,
): Pick<DiscoveryResult, 'discoveryCause' | 'discoveryError'> {
  if (pause && survey.selection.isEmpty)
    return {
      discoveryCause: pause.cause === 'blocked' ? 'blocked' : 'unreachable',
      discoveryError: pause.reason,
    };
  if (error) return { discoveryCause: survey.reader.firstCause ?? 'unreachable', discoveryError: error };
  return {
    discoveryCause: listsNothing(survey) ? causeOfEmptiness(outlet, survey) : null,
    discoveryError: null,
  };
}

function movedTo({ host, homeUrl, movedTo: before }: Outlet, { home }: OutletSurvey): string | null {
  if (home?.format !== 'page') return before;
  const isAtHome = [hostOfOutlet(host), siteHost(homeUrl)].some((known) =>
    isWithinOutlet(home.finalUrl, known),
  );
  return isAtHome ? null : home.finalUrl;
}

/** What a visit has shown of the outlet itself, whichever dataset it was for. */
export function resultOf(
  outlet: Outlet,
  survey: OutletSurvey,
  report: VisitReport,
  pause?: Pause,
): DiscoveryResult {
  return {
    ...failureOf(outlet, survey, report, pause),
    listedFrom: survey.selection.listed.from,
    listedUntil: survey.selection.listed.until,
    movedTo: movedTo(outlet, survey),
    blockedListings: survey.reader.blocked,
  };
}
