import type { Pace } from '@sluice/platform/pacing';

/**
 * The pace for a host. An override replaces a lone dataset's settings. A host that datasets share gets the
 * slowest of theirs, and there an override can only slow it further.
 */
export function paceForHost(stored: Pace[], override: Partial<Pace>): Pace {
  const setting = (name: keyof Pace) => {
    const slowest = Math.max(0, ...stored.map((pace) => pace[name]));
    return stored.length > 1 ? Math.max(slowest, override[name] ?? 0) : (override[name] ?? slowest);
  };
  return {
    interRequestMin: setting('interRequestMin'),
    interRequestMax: Math.max(setting('interRequestMin'), setting('interRequestMax')),
    batchSleepSeconds: setting('batchSleepSeconds'),
    captchaBackoffBase: setting('captchaBackoffBase'),
    captchaBackoffMax: Math.max(setting('captchaBackoffBase'), setting('captchaBackoffMax')),
  };
}
