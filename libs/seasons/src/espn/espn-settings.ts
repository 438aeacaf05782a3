import { Env } from '@sluice/platform/config';
import { API_RULES } from '@sluice/platform/retries';
import { IsInt, IsNumber, IsOptional, IsString, Matches, Max, Min } from 'class-validator';
import { ESPN_ORIGIN, SITE_ORIGIN } from './addresses.js';

/** Keeps the jitter of timers and networks from putting one request too many into a second. */
const GAP_MARGIN = 1.01;

export class EspnSettings {
  @Env('ESPN_BASE_URL')
  @IsOptional()
  @Matches(/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:([0-5]?\d{1,4}|6[0-5]\d{3}))?\/?$/i, {
    message: 'must be an origin with no path, such as http://127.0.0.1:4010',
  })
  baseUrl?: string;

  /** Over all replicas together. */
  @Env('ESPN_REQUESTS_PER_SECOND')
  @IsNumber()
  @Min(0.001)
  @Max(1_000_000)
  requestsPerSecond: number = 1;

  @Env('ESPN_TIMEOUT_SECONDS')
  @IsNumber()
  @Min(0.1)
  @Max(600)
  timeoutSeconds: number = 20;

  @Env('ESPN_MAX_ATTEMPTS')
  @IsInt()
  @Min(1)
  @Max(100)
  maxAttempts: number = API_RULES.failure.attempts;

  @Env('ESPN_RETRY_BASE_SECONDS')
  @IsNumber()
  @Min(0.001)
  @Max(300)
  retryBaseSeconds: number = API_RULES.outage.pause.baseMs / 1000;

  /** The pause after a 403 or 429 that gives no Retry-After. */
  @Env('ESPN_BLOCK_PAUSE_SECONDS')
  @IsNumber()
  @Min(0.1)
  @Max(86_400)
  blockPauseSeconds: number = 300;

  @Env('SLUICE_CONTACT_URL')
  @IsOptional()
  @IsString()
  contactUrl?: string;

  get origin(): string {
    return URL.parse(this.baseUrl ?? '')?.origin ?? this.baseUrl ?? ESPN_ORIGIN;
  }

  /** `ESPN_BASE_URL` stands in for both APIs. They share one pace, which goes by the core API's host. */
  get siteOrigin(): string {
    return this.baseUrl ? this.origin : SITE_ORIGIN;
  }

  get host(): string {
    return this.origin.replace(/^\w+:\/\//, '');
  }

  /** The site API can be paused by itself, under this name. */
  get sitePauseKey(): string {
    return `${new URL(this.siteOrigin).host}/apis/site`;
  }

  get pace(): { host: string; gapMs: number } {
    return { host: this.host, gapMs: (GAP_MARGIN * 1000) / this.requestsPerSecond };
  }
}
