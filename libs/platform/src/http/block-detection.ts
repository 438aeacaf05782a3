import type { ResponseHeaders } from './headers.js';

const BLOCK_HEADERS = ['cf-mitigated', 'x-amzn-waf-action'];
const CHALLENGE_MARKS = [
  /<(?:title|h1|h2|body|p)[^<>]{0,200}>\s{0,200}just a moment(?:\.\.\.|\xe2\x80\xa6|&hellip;)\s{0,200}</i,
  /^\s{0,200}just a moment\.\.\./i,
  /<title>\s{0,200}(?:attention required! \| cloudflare|pardon our interruption)/i,
  /px-captcha|captcha-delivery|_cf_chl_opt|cf-browser-verification|incapsula incident id|sgcaptcha/i,
];
const MAX_CHALLENGE_BYTES = 256 * 1024;
const MAX_CHALLENGE_TEXT_CHARS = 600;

/** Counts the text that a reader would see, in one pass, and stops past `limit`. */
function hasMoreTextThan(html: string, limit: number): boolean {
  const lower = html.toLowerCase();
  let length = 0;
  for (let at = 0; length <= limit;) {
    const open = lower.indexOf('<', at);
    length += lower
      .slice(at, open < 0 ? undefined : open)
      .replace(/\s+/g, ' ')
      .trim().length;
    if (open < 0) break;
    const hidden = ['script', 'style'].find((name) => lower.startsWith(name, open + 1));
    const end = hidden ? lower.indexOf(`</${hidden}`, open) : open;
    const close = end < 0 ? -1 : lower.indexOf('>', end);
    if (close < 0) break;
    at = close + 1;
  }
  return length > limit;
}

/**
 * The evidence that a response is a bot block, if there is any. A bare 403 is none: it may be one
 * paywalled page. Nor is a mark on a page that has real text, since ordinary pages load those vendors' scripts.
 */
export function blockEvidence(response: {
  status: number;
  headers: ResponseHeaders;
  body: Buffer;
}): string | undefined {
  const header = BLOCK_HEADERS.find((name) => response.headers[name] !== undefined);
  if (header) return `${header}: ${response.headers[header]}`;
  const { status, body } = response;
  if (body.length > MAX_CHALLENGE_BYTES || status === 404 || status === 410) return undefined;
  if (status < 400 && /xml|json/.test(response.headers['content-type'] ?? '')) return undefined;
  const html = body.toString('latin1');
  if (status < 400 && hasMoreTextThan(html, MAX_CHALLENGE_TEXT_CHARS)) return undefined;
  for (const mark of CHALLENGE_MARKS) {
    const found = mark.exec(html)?.[0];
    if (found) return `challenge page ("${found.replace(/<[^<>]*>?|[^ -~]/g, '').trim()}")`;
  }
  return undefined;
}
