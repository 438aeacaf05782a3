import { Injectable } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { userAgent } from '@sluice/platform/http';
import { API_RULES } from '@sluice/platform/retries';
import { log } from '@sluice/platform/telemetry';
import { hasAnswersFrom } from '@sluice/seasons/documents';
import { type Api, EspnSettings } from '@sluice/seasons/espn';
import type { Outcome } from './read-response.js';

const { pause, limit } = API_RULES.refusal;

interface Denials {
  inRow: number;
  /** On this process's monotonic clock. */
  waitsUntil: number;
}

/**
 * Tells an API that refuses this client from one that throttles it. Both answer a bare 403. The site API's goes by
 * User-Agent and network. The core API's is throttling, unless it has never answered at all.
 */
@Injectable()
export class RefusalDetector {
  private readonly denials = new Map<Api, Denials>();

  constructor(
    private readonly database: Database,
    private readonly settings: EspnSettings,
  ) {}

  isWaiting(api: Api): boolean {
    return performance.now() < (this.denials.get(api)?.waitsUntil ?? 0);
  }

  /** While an API is known to refuse, this is the outcome of its jobs, and nothing is sent to it. */
  refusalBy(api: Api): Outcome | undefined {
    const isRefusing = this.isWaiting(api) && this.denials.get(api)!.inRow >= limit;
    return isRefusing ? { kind: 'refused', reason: this.explain(api) } : undefined;
  }

  /** The outcome as it is, or what a bare 403 comes to. */
  async judge(api: Api, outcome: Outcome): Promise<Outcome> {
    if (outcome.kind === 'document' || outcome.kind === 'unavailable') this.denials.delete(api);
    if (outcome.kind !== 'blocked' || !outcome.isBare) return outcome;
    if (api === 'core' && (await hasAnswersFrom(this.database, api).catch(() => true))) return outcome;
    const blockPauseMs = this.settings.blockPauseSeconds * 1000;
    const pauseMs = Math.min(pause.baseMs, blockPauseMs);
    // Requests that were in flight together count once.
    if (!this.isWaiting(api)) {
      const inRow = (this.denials.get(api)?.inRow ?? 0) + 1;
      this.denials.set(api, {
        inRow,
        waitsUntil: performance.now() + (inRow < limit ? pauseMs : blockPauseMs),
      });
      if (inRow >= limit) log.error(this.explain(api));
    }
    return this.refusalBy(api) ?? { ...outcome, pauseMs, isSiteOnly: api === 'site' };
  }

  private explain(api: Api): string {
    const { contactUrl, origin, siteOrigin } = this.settings;
    const { host } = new URL(api === 'site' ? siteOrigin : origin);
    const advice = contactUrl
      ? 'Check that SLUICE_CONTACT_URL is a real address, and that ESPN answers this network.'
      : 'Set SLUICE_CONTACT_URL to a page where you can be reached, and check that ESPN answers this network.';
    return `ESPN's ${api} API at ${host} refuses this client: it answers 403 to the User-Agent "${userAgent(contactUrl)}". ${advice} Then ask again.`;
  }
}
