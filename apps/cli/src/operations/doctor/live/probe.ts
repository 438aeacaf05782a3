import { describeError } from '@sluice/platform/errors';
import {
  blockEvidence,
  type Exchange,
  type HttpClient,
  type HttpRequest,
  type HttpResponse,
} from '@sluice/platform/http';
import { setTimeout as sleep } from 'node:timers/promises';

export type Verdict = 'works' | 'refused' | 'unreachable' | 'changed';

/** Ends a probe with what is wrong. */
export class Finding extends Error {
  constructor(
    readonly verdict: Exclude<Verdict, 'works'>,
    message: string,
    /** For `changed`: what Sluice reads and did not find. */
    readonly field?: string,
  ) {
    super(message);
  }
}

export const missingField = (field: string, where: string) =>
  new Finding('changed', `${where} lacks ${field}.`, field);

/** A few requests to one outside service, read by the code that a run uses. */
export interface Probe {
  name: string;
  /** Those of all probes add up to 30. */
  maxRequests: number;
  http: HttpClient;
  /** Says what worked, or throws a `Finding`. */
  run(requests: ProbeRequests): Promise<string>;
}

const REFUSALS = [401, 403, 429, 451];

/** Throws if the answer says that the host refuses this client, or is down. */
export function assertServed(response: HttpResponse): void {
  const { host } = new URL(response.url);
  const block = blockEvidence(response);
  if (block || REFUSALS.includes(response.status))
    throw new Finding(
      'refused',
      `${host} answered HTTP ${response.status}${block ? `, with a ${block}` : ''}.`,
    );
  if (response.status >= 500) throw new Finding('unreachable', `${host} answered HTTP ${response.status}.`);
}

/** Sends a probe's requests one at a time, within its allowance, and keeps each exchange. */
export class ProbeRequests {
  readonly exchanges: Exchange[] = [];

  constructor(private readonly probe: Probe) {}

  get left(): number {
    return this.probe.maxRequests - this.exchanges.length;
  }

  /** `gapMs` is the rest after the previous answer. */
  async send(request: HttpRequest, gapMs: number): Promise<HttpResponse> {
    if (this.left === 0)
      throw new Finding('unreachable', `${this.probe.maxRequests} requests did not get to ${request.url}.`);
    if (this.exchanges.length > 0) await sleep(gapMs);
    const asked = { service: this.probe.name, url: request.url };
    try {
      const response = await this.probe.http.request(request);
      const { status, headers, body } = response;
      this.exchanges.push({ ...asked, status, headers, body: body.toString('base64') });
      return response;
    } catch (error) {
      this.exchanges.push({ ...asked, error: describeError(error) });
      throw new Finding('unreachable', `${new URL(request.url).host}: ${describeError(error)}.`);
    }
  }
}
