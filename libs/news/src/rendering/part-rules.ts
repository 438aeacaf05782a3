import type { Request } from 'playwright-core';

const TRACKER_DOMAINS = `
  google-analytics.com googletagmanager.com googletagservices.com googlesyndication.com googleadservices.com doubleclick.net
  facebook.net facebook.com ads-twitter.com amazon-adsystem.com adnxs.com criteo.com criteo.net pubmatic.com rubiconproject.com
  taboola.com outbrain.com scorecardresearch.com quantserve.com chartbeat.com chartbeat.net parsely.com parse.ly hotjar.com
  clarity.ms segment.com segment.io mixpanel.com amplitude.com newrelic.com nr-data.net sentry.io sentry-cdn.com
  adobedtm.com omtrdc.net demdex.net permutive.com permutive.app onesignal.com cloudflareinsights.com plausible.io stats.wp.com`
  .trim()
  .split(/\s+/);
const TRACKER_HOST = /^(?:ads?|adserver|analytics|metrics|pixel|stats|telemetry|track(?:er|ing)?)\./;
const TRACKER_PATH =
  /\/(?:analytics|beacon|collect|gtag|gtm|matomo|piwik|pixel|prebid|telemetry|track(?:er|ing)?)(?:\.\w+|\/js|\/)?$/i;

/** What an API may need. Never a cookie: Sluice is no returning or consenting reader. Nor the browser's name. */
const PASSED_HEADER = /^(?:accept|authorization|content-type|rsc|next-[\w-]+|x-(?!forwarded|real-ip)[\w-]+)$/;

function isTracker({ hostname, pathname }: URL): boolean {
  return (
    TRACKER_DOMAINS.some((domain) => `.${hostname}`.endsWith(`.${domain}`)) ||
    TRACKER_HOST.test(hostname) ||
    TRACKER_PATH.test(pathname)
  );
}

/** GraphQL reads by POST. Any other POST may change something at the site. */
function onlyReads(request: Request): boolean {
  if (request.method() === 'GET') return true;
  const body = request.postData() ?? '';
  return (
    request.method() === 'POST' && /"(?:query|persistedQuery)"\s?:/.test(body) && !/\bmutation\b/.test(body)
  );
}

/** A story is drawn from scripts and data. Nothing else that a page asks for is fetched. */
export function isNeeded(request: Request): boolean {
  const url = new URL(request.url());
  const isScriptOrData = ['script', 'xhr', 'fetch'].includes(request.resourceType());
  return isScriptOrData && /^https?:$/.test(url.protocol) && onlyReads(request) && !isTracker(url);
}

export const passedHeaders = (request: Request): Record<string, string> =>
  Object.fromEntries(Object.entries(request.headers()).filter(([name]) => PASSED_HEADER.test(name)));
