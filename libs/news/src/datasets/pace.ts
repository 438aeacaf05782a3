import type { Pace } from '@sluice/platform/pacing';

/** Each setting of a pace, and the variable that overrides it for one job. */
export const PACE_VARIABLES = {
  interRequestMin: 'INTER_REQUEST_MIN',
  interRequestMax: 'INTER_REQUEST_MAX',
  batchSleepSeconds: 'BATCH_SLEEP_SECONDS',
  captchaBackoffBase: 'CAPTCHA_BACKOFF_BASE',
  captchaBackoffMax: 'CAPTCHA_BACKOFF_MAX',
} satisfies Record<keyof Pace, string>;

const BOUNDS = [
  ['interRequestMin', 'interRequestMax'],
  ['captchaBackoffBase', 'captchaBackoffMax'],
] as const;

/** Finds a minimum above its maximum. `nameOf` gives a setting the name that the operator used. */
export function paceProblem(
  pace: Partial<Pace>,
  nameOf: (setting: keyof Pace) => string,
): { field: string; message: string } | undefined {
  const [min, max] = BOUNDS.find(([min, max]) => (pace[min] ?? 0) > (pace[max] ?? Infinity)) ?? [];
  if (!min || !max) return undefined;
  return {
    field: nameOf(min),
    message: `${nameOf(min)} (${pace[min]}) must not be above ${nameOf(max)} (${pace[max]})`,
  };
}
