import type { OutletState, StateCause } from '@sluice/contracts';
import type { OutletFacts } from './health-store.js';

const MIN_USUAL_PER_WEEK = 4;
const MIN_WEEKS = 2;
const LOW_SHARE = 0.25;
const MIN_SAMPLES = 3;
const SHORT_TEXT_BYTES = 200;

/** What a user can do about an outlet's state. */
export function adviceFor({ state, cause }: OutletState, slug: string, host: string): string | null {
  const outlet = (verb: string) => `sluice outlet ${verb} ${slug} ${host}`;
  const job = (name: string) => `sluice ${name} --dataset ${slug} --source ${host}`;
  const retry = `sluice dataset retry ${slug} --source ${host}`;
  const byCause: Partial<Record<StateCause, string>> = {
    robots: "Its robots.txt forbids Sluice. Only the publisher's permission can change that.",
    refused_address: 'Its address is private. If you trust it, name it in SLUICE_ALLOW_PRIVATE_HOSTS.',
    needs_consent:
      'It asks for consent first, which Sluice never gives. Ask the publisher for a feed or for access.',
    retry_after: 'It has asked for a rest, and collection resumes by itself. A slower pace makes that rarer.',
    no_links: `Name its feed, its start pages or its stories' addresses in a recipe: ${outlet('recipe')} --feed URL`,
    offsite: `If that site is the outlet's, say so with "${outlet('recipe')} --host HOST", then run "${job('reprocess')}".`,
    home_redirects: `Sluice follows it. Check that the new site is the same outlet; if it is not, ${outlet('pause')}`,
    not_collected_yet: `Run "${job('discover-urls')}" and "${job('extract')}", or leave it to "sluice up".`,
  };
  const byState: Record<OutletState['state'], string | null> = {
    collecting: null,
    new: null,
    quiet: `If it does publish, run "${job('discover-urls')}", or name its feed in a recipe: ${outlet('recipe')} --feed URL`,
    paused: outlet('resume'),
    out_of_quota: `Wait for midnight UTC, or raise the quota: sluice dataset set ${slug} --max-requests-per-day N`,
    blocked: `Slow the pace with "sluice dataset set ${slug}", set SLUICE_CONTACT_URL or ask the publisher for access, then: ${retry}`,
    paywalled: 'Sluice gets round no paywall. Ask the publisher for access, or report the gap.',
    needs_javascript: `Sluice renders such pages with Chromium. If "sluice doctor" finds none, install it ("apt install chromium") or name it in SLUICE_BROWSER, then run "${retry} --cause needs_javascript". Or name a feed in a recipe: ${outlet('recipe')} --feed URL`,
    misread: `See a page with "${outlet('page')}", try a recipe with "${outlet('recipe')} --body SELECTOR --try", then run "${job('reprocess')}".`,
    moved: null,
    unreachable: `Collection resumes by itself. To try now, run "${retry}" and "${job('discover-urls')}".`,
    dead: `Find its new address, and give it with "${outlet('edit')} --url URL --old-address moved"; or ${outlet('pause')}`,
  };
  return (cause && byCause[cause]) ?? byState[state];
}

/** `weeks[0]` is the last seven days. The usual week is the median of those since the outlet's first article. */
export function rateOf(weeks: number[]): { lastWeek: number; usualWeek: number | null } {
  const earlier = Array.from(weeks.slice(1), (count) => count ?? 0).sort((a, b) => a - b);
  return {
    lastWeek: weeks[0] ?? 0,
    usualWeek: earlier.length >= MIN_WEEKS ? earlier[earlier.length >> 1]! : null,
  };
}

export const isFarBelowUsual = ({ lastWeek, usualWeek }: ReturnType<typeof rateOf>): boolean =>
  usualWeek !== null && usualWeek >= MIN_USUAL_PER_WEEK && lastWeek < LOW_SHARE * usualWeek;

/** What is amiss besides the state. */
export function warningsFor(
  { samples, discoveryWarnings }: OutletFacts,
  rate: ReturnType<typeof rateOf>,
): string[] {
  const hasEnough = samples.count >= MIN_SAMPLES;
  return [
    isFarBelowUsual(rate) &&
      `far below its usual rate: ${rate.lastWeek} articles in the last 7 days, where a usual week has ${rate.usualWeek}`,
    hasEnough &&
      samples.longest < SHORT_TEXT_BYTES &&
      `its last ${samples.count} articles are all very short, so it may need a recipe`,
    hasEnough &&
      !samples.hasDate &&
      `its last ${samples.count} articles have no date, so it may need a recipe`,
    samples.doubtful > 0 &&
      `${samples.doubtful} of its last ${samples.count} articles may be cut short: articles.doubt says why`,
    ...discoveryWarnings,
  ].filter((warning) => warning !== false);
}
