import { IsPaceSeconds } from '@sluice/contracts';
import { PACE_VARIABLES, paceProblem } from '@sluice/news/datasets';
import { Env, loadSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import { AddressGuard } from '@sluice/platform/http';
import type { Pace } from '@sluice/platform/pacing';
import { IsInt, IsNumber, IsOptional, IsString, Matches, Max, Min } from 'class-validator';

/** Replaces the stored pace of the datasets that this process works on. */
export class PaceOverride implements Partial<Pace> {
  @Env(PACE_VARIABLES.interRequestMin)
  @IsPaceSeconds()
  interRequestMin?: number;

  @Env(PACE_VARIABLES.interRequestMax)
  @IsPaceSeconds()
  interRequestMax?: number;

  @Env(PACE_VARIABLES.batchSleepSeconds)
  @IsPaceSeconds()
  batchSleepSeconds?: number;

  @Env(PACE_VARIABLES.captchaBackoffBase)
  @IsPaceSeconds()
  captchaBackoffBase?: number;

  @Env(PACE_VARIABLES.captchaBackoffMax)
  @IsPaceSeconds()
  captchaBackoffMax?: number;
}

export class CrawlSettings {
  @Env('SLUICE_ALLOW_PRIVATE_HOSTS')
  @IsString()
  allowedPrivateHosts: string = '';

  @Env('SLUICE_CONTACT_URL')
  @IsOptional()
  @Matches(/^(https?:\/\/|mailto:)[\x21-\x7e]+$/, { message: 'must be an http, https or mailto URL' })
  contactUrl?: string;

  @Env('NEWS_TIMEOUT_SECONDS')
  @IsNumber()
  @Min(0.1)
  @Max(600)
  timeoutSeconds: number = 30;

  /** How long a killed worker keeps its hosts. */
  @Env('NEWS_LEASE_SECONDS')
  @IsNumber()
  @Min(2)
  @Max(3600)
  leaseSeconds: number = 15;

  /** The first wait before a failed outlet, or a link that failed for long, is tried again. */
  @Env('NEWS_RECHECK_SECONDS')
  @IsNumber()
  @Min(0.1)
  @Max(604_800)
  recheckSeconds: number = 900;

  @Env('NEWS_MAX_REQUESTS_IN_FLIGHT')
  @IsInt()
  @Min(1)
  @Max(10_000)
  maxRequestsInFlight: number = 256;
}

export class CrawlConfig {
  constructor(
    readonly settings: CrawlSettings,
    readonly override: PaceOverride,
    readonly guard: AddressGuard,
  ) {}

  get recheckMs(): number {
    return 1000 * this.settings.recheckSeconds;
  }

  get timeoutMs(): number {
    return 1000 * this.settings.timeoutSeconds;
  }
}

/** Refuses an override whose minimum, once laid over `stored`, is above its maximum. */
export function checkOverride(override: PaceOverride, stored: Partial<Pace> = {}): void {
  const given = Object.entries(override).filter(([, value]) => value !== undefined);
  const problem = paceProblem({ ...stored, ...Object.fromEntries(given) }, (name) => PACE_VARIABLES[name]);
  if (problem) throw new UsageError(problem.message);
}

export function loadCrawlConfig(env = process.env): CrawlConfig {
  const override = loadSettings(PaceOverride, env);
  checkOverride(override);
  const settings = loadSettings(CrawlSettings, env);
  return new CrawlConfig(settings, override, new AddressGuard(settings.allowedPrivateHosts));
}
