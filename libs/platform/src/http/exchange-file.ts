// Requests and their answers as JSON lines, which `sluice doctor --live` writes and the simulator replays.
import type { ResponseHeaders } from './headers.js';

export interface Exchange {
  /** The outside service that was asked, as the doctor names it. */
  service: string;
  url: string;
  /** Absent when no answer came. */
  status?: number;
  headers?: ResponseHeaders;
  /** Unpacked, in base64. */
  body?: string;
  error?: string;
}

/** Only headers that Sluice reads are kept, so that no cookie or token can be among them. */
const KEPT_HEADER =
  /^(content-(type|range)|location|link|retry-after|memento-datetime|server|cf-mitigated|x-amzn-waf-action|x-archive-wayback-runtime-error)$/;
const SECRET_PARAMETER =
  /([?&;](?:[\w-]*(?:token|secret|password|signature|api_?key)|key|sig|auth)=)[^&#>\s]*/gi;
const CREDENTIALS = /(?<=\/\/)[^/@\s]*@/g;

export const withoutSecrets = (text: string) =>
  text.replace(CREDENTIALS, '').replace(SECRET_PARAMETER, '$1removed');

export function exchangeLine({ url, headers = {}, error, ...rest }: Exchange): string {
  const kept = Object.entries(headers)
    .filter(([name]) => KEPT_HEADER.test(name))
    .map(([name, value = '']) => [name, withoutSecrets(value)] as const);
  const exchange = {
    url: withoutSecrets(url),
    headers: Object.fromEntries(kept),
    error: error && withoutSecrets(error),
    ...rest,
  };
  return `${JSON.stringify(exchange)}\n`;
}
