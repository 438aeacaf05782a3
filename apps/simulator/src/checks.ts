import { UsageError } from '@sluice/platform/errors';

export function checkChoice<T extends string>(name: string, value: unknown, allowed: readonly T[]): T {
  const match = allowed.find((choice) => choice.toLowerCase() === String(value).toLowerCase());
  if (match !== undefined) return match;
  throw new UsageError(`${name} is ${JSON.stringify(value)}. Allowed values: ${allowed.join(', ')}.`);
}

export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new UsageError(`${name} must be a number from ${min} to ${max}.`);
}

export function checkList(name: string, value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new UsageError(`${name} must be a list.`);
}

/** Refuses unknown keys, since a misspelt fault would make a test pass for no reason. */
export function checkFields(name: string, value: unknown, keys: readonly string[]): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new UsageError(`${name} must be an object.`);
  }
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown) throw new UsageError(`${name} has no key "${unknown}". Allowed keys: ${keys.join(', ')}.`);
  return value as Record<string, unknown>;
}
