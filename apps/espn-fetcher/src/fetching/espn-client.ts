import { Injectable } from '@nestjs/common';
import { describeError } from '@sluice/platform/errors';
import { CircuitOpenError, HttpClient, type HttpRequest } from '@sluice/platform/http';
import { startAtZero } from '@sluice/platform/telemetry';
import { type Address, EspnSettings, LEAGUES, pageSizeOf, SCOREBOARD_LIMIT } from '@sluice/seasons/espn';
import { espnRequests, espnRequestSeconds } from '../metrics.js';
import { type Outcome, POSTPONED, readResponse } from './read-response.js';

const BREAKER_RESET_MS = 5000;
/** A month of baseball on one scoreboard is about 12 MB. */
const SCOREBOARD_BYTES = { maxBytes: 32 << 20, maxDecodedBytes: 32 << 20 };

function urlOf(address: Address, page: number, { origin, siteOrigin }: EspnSettings): string {
  const league = LEAGUES[address.sport];
  const url = new URL(
    address.api === 'site'
      ? siteOrigin + league.sitePath + address.path
      : origin + league.path + address.path,
  );
  if (address.isCollection) url.search = `limit=${pageSizeOf(address)}&page=${page}`;
  if (address.documentType === 'Scoreboard') url.searchParams.set('limit', String(SCOREBOARD_LIMIT));
  return url.href;
}

export function requestFor(address: Address, page: number, settings: EspnSettings): HttpRequest {
  const limits = address.documentType === 'Scoreboard' && SCOREBOARD_BYTES;
  return { url: urlOf(address, page, settings), headers: { accept: 'application/json' }, ...limits };
}

/** Sends one request to the configured origin, whichever host the link named. */
@Injectable()
export class EspnClient {
  private readonly http: HttpClient;
  /** Has no breaker, which would hold a probe back just when it is needed. */
  private readonly probeHttp: HttpClient;

  constructor(private readonly settings: EspnSettings) {
    const options = {
      contactUrl: settings.contactUrl,
      guard: 'off',
      timeoutMs: settings.timeoutSeconds * 1000,
    } as const;
    this.http = new HttpClient({ ...options, breaker: { resetMs: BREAKER_RESET_MS } });
    this.probeHttp = new HttpClient({ ...options, breaker: 'off' });
    startAtZero(espnRequests, {
      host: [settings.host],
      outcome: ['document', 'unavailable', 'blocked', 'error'],
    });
  }

  probe(address: Address, signal: AbortSignal): Promise<Outcome> {
    return this.fetch(address, 1, signal, this.probeHttp);
  }

  async fetch(address: Address, page: number, signal: AbortSignal, http = this.http): Promise<Outcome> {
    const { host } = this.settings;
    const request = requestFor(address, page, this.settings);
    const endTimer = espnRequestSeconds.startTimer({ host });
    const outcome = await http.request({ ...request, signal }).then(
      (response) => readResponse(response, address, page, Date.now()),
      (error: unknown): Outcome => {
        if (signal.aborted) return POSTPONED;
        if (error instanceof CircuitOpenError) return { kind: 'postponed', delayMs: error.retryAfterMs };
        return { kind: 'error', reason: `${new URL(request.url).host}: ${describeError(error)}` };
      },
    );
    if (outcome.kind !== 'postponed') {
      endTimer();
      espnRequests.inc({ host, outcome: outcome.kind });
    }
    return outcome;
  }

  async close(): Promise<void> {
    await Promise.all([this.http.close(), this.probeHttp.close()]);
  }
}
