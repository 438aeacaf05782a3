import { Injectable } from '@nestjs/common';
import { describeError } from '@sluice/platform/errors';
import { CircuitOpenError, HttpClient } from '@sluice/platform/http';
import { type Address, EspnSettings, LEAGUES, PAGE_SIZE } from '@sluice/seasons/espn';
import { espnRequests, espnRequestSeconds } from '../metrics.js';
import { type Outcome, readResponse } from './read-response.js';

const BREAKER_RESET_MS = 5000;

/** Sends one request to the configured origin, whichever host the link named. */
@Injectable()
export class EspnClient {
  private readonly http: HttpClient;

  constructor(private readonly settings: EspnSettings) {
    this.http = new HttpClient({
      contactUrl: settings.contactUrl,
      guard: 'off',
      timeoutMs: settings.timeoutSeconds * 1000,
      breaker: { resetMs: BREAKER_RESET_MS },
    });
  }

  async fetch(address: Address, page: number, signal: AbortSignal): Promise<Outcome> {
    const { origin, host } = this.settings;
    const query = address.isCollection ? `?limit=${PAGE_SIZE}&page=${page}` : '';
    const url = origin + LEAGUES[address.sport].path + address.path + query;
    const endTimer = espnRequestSeconds.startTimer({ host });
    const outcome = await this.http.request({ url, headers: { accept: 'application/json' }, signal }).then(
      (response) => readResponse(response, address, page, Date.now()),
      (error: unknown): Outcome => {
        if (signal.aborted) return { kind: 'postponed', delayMs: 0 };
        if (error instanceof CircuitOpenError) return { kind: 'postponed', delayMs: error.retryAfterMs };
        return { kind: 'error', reason: `${host}: ${describeError(error)}` };
      },
    );
    if (outcome.kind !== 'postponed') {
      endTimer();
      espnRequests.inc({ host, outcome: outcome.kind });
    }
    return outcome;
  }

  close(): Promise<void> {
    return this.http.close();
  }
}
