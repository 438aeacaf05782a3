import { normalizeUrl } from './url-identity.js';

const MAX_FORWARDING_PAGE_LENGTH = 4096;
/** A notice that a site has moved may be a whole page in the site's style. */
const MAX_STYLED_PAGE_LENGTH = 100_000;

/** Where a page that is only a `<meta http-equiv="refresh">` sends its readers. */
export function refreshTarget(
  html: string,
  pageUrl: string,
  maxLength = MAX_FORWARDING_PAGE_LENGTH,
): string | undefined {
  if (html.length > maxLength) return undefined;
  const tag = /<meta\s[^<>]*http-equiv\s*=\s*["']?refresh[^<>]*>/i.exec(html)?.[0] ?? '';
  const address =
    /content\s*=\s*["']?\s*(?:\d|1[0-5])(?:\.\d+)?\s*[;,]\s*(?:url\s*=\s*)?(?:["']|&#39;|&quot;)?((?:[^"'>&]|&(?!#39;|quot;))+)/i.exec(
      tag,
    )?.[1];
  return address && normalizeUrl(address.replaceAll('&amp;', '&'), pageUrl);
}

/** As `refreshTarget`, and also the plain ways in which old home pages forward: one line of script, or a frame. */
export function forwardingTarget(html: string, pageUrl: string): string | undefined {
  const refresh = refreshTarget(html.includes('<noscript') ? '' : html, pageUrl, MAX_STYLED_PAGE_LENGTH);
  if (html.length > MAX_FORWARDING_PAGE_LENGTH) return refresh;
  const address =
    /(?:\blocation(?:\.href)?\s*=\s*|\blocation\.replace\(\s*|<frame\s[^<>]*src=)["']([^"'<>]+)["']/i.exec(
      html,
    )?.[1];
  return refreshTarget(html, pageUrl) ?? (address && normalizeUrl(address, pageUrl));
}
