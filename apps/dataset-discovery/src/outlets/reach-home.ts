import type { Visit } from '@sluice/news/crawling';
import { HttpError } from '@sluice/platform/http';

/** The host is there, and has no working https. An unknown name or a 5xx is no such sign. */
const LACKS_HTTPS = ['refused', 'tls'];

/**
 * Reads an outlet's robots.txt, and returns the home address that answers. A list may give no scheme, and
 * some small outlets have only http, so an outlet that has never been read is tried there too.
 */
export async function reachHome(
  visit: Pick<Visit, 'robotsFor'>,
  { homeUrl, wasRead }: { homeUrl: string; wasRead: boolean },
): Promise<string> {
  try {
    await visit.robotsFor(homeUrl);
    return homeUrl;
  } catch (error) {
    const { protocol, port } = new URL(homeUrl);
    const lacksHttps = error instanceof HttpError && LACKS_HTTPS.includes(error.kind);
    if (wasRead || protocol !== 'https:' || port || !lacksHttps) throw error;
    const plainUrl = homeUrl.replace('https:', 'http:');
    await visit.robotsFor(plainUrl);
    return plainUrl;
  }
}
