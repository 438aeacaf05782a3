import { createHash } from 'node:crypto';

// A CronJob's name holds 52 characters, of which "-extraction" takes 11.
const MAX_NAME_LENGTH = 41;
const HASH_LENGTH = 6;

/** A slug as part of an object's name. One that had to change gets a hash, so `a_b` and `a-b` stay apart. */
export function nameOf(slug: string): string {
  const lower = slug.toLowerCase();
  if (/^[a-z0-9-]*[a-z0-9]$/.test(lower) && lower.length <= MAX_NAME_LENGTH) return lower;
  const stem = lower
    .replaceAll('_', '-')
    .slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)
    .replace(/-+$/, '');
  return `${stem}-${createHash('sha256').update(lower).digest('hex').slice(0, HASH_LENGTH)}`;
}

/** A label's value may be any slug that ends in a letter or digit. */
export const labelOf = (slug: string) => (/[a-z0-9]$/i.test(slug) ? slug : nameOf(slug));

/** The schedule as Kubernetes reads it (no seconds, Sunday is 0), or nothing if it has no such form. */
export function scheduleOf(cron: string): string | undefined {
  if (/^@(yearly|annually|monthly|weekly|daily|hourly)$/.test(cron)) return cron;
  const fields = cron.trim().split(/\s+/).slice(-5);
  const withoutNames = fields.join(' ').replace(/\b[a-z]{3}\b/gi, '1');
  if (fields.length < 5 || /[^\d\s*?,/-]/.test(withoutNames)) return undefined;
  const weekdays = fields
    .pop()!
    .replace(/(^|,)7(?=,|$)/g, (_, before: string) => `${before}0`)
    .replace(/-7(?=,|$)/g, '-6,0');
  return weekdays.includes('7') ? undefined : [...fields, weekdays].join(' ');
}
