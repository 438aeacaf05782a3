import { CookieJar } from 'tough-cookie';

// Cookies last for one link's redirects and no longer, so Sluice is never a returning or a consenting reader.

const MAX_COOKIES = 20;
const MAX_JAR_LENGTH = 32_000;

/** The jar, as text, after a response has set its cookies. Null is an empty one. */
export function withCookies(
  jar: string | null,
  { url, cookies = [] }: { url: string; cookies?: string[] },
): string | null {
  if (cookies.length === 0) return jar;
  const next = jar ? CookieJar.deserializeSync(jar) : new CookieJar();
  for (const cookie of cookies.slice(0, MAX_COOKIES)) next.setCookieSync(cookie, url, { ignoreError: true });
  const text = JSON.stringify(next.serializeSync());
  return text.length <= MAX_JAR_LENGTH ? text : jar;
}

export function cookieHeader(jar: string | null, url: string): { cookie?: string } {
  const cookie = jar && CookieJar.deserializeSync(jar).getCookieStringSync(url);
  return cookie && /^[\x20-\x7e\x80-\xff]+$/.test(cookie) ? { cookie } : {};
}
