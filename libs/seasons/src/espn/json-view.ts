import { isRecord } from '@sluice/contracts';
import { type Address, addressOf } from './addresses.js';

/** Half of an integer column's range, so that the difference of two scores fits too. */
const MAX_INT = 2 ** 30 - 1;
const MAX_KEY_LENGTH = 200;

/** Reads untrusted JSON. Whatever is absent or of the wrong type reads as null, and so fits its column. */
export class JsonView {
  constructor(readonly raw: unknown) {}

  get exists(): boolean {
    return this.raw !== undefined && this.raw !== null;
  }

  at(...path: string[]): JsonView {
    let value = this.raw;
    for (const key of path) value = isRecord(value) ? value[key] : undefined;
    return new JsonView(value);
  }

  list(...path: string[]): JsonView[] {
    const { raw } = this.at(...path);
    return Array.isArray(raw) ? raw.map((item) => new JsonView(item)) : [];
  }

  text(...path: string[]): string | null {
    const { raw } = this.at(...path);
    if (typeof raw === 'string') return raw.trim().replaceAll('\0', '\uFFFD') || null;
    return typeof raw === 'number' ? String(raw) : null;
  }

  /** Text for a key column. A number too large to be exact is refused, since it may equal another's id. */
  key(...path: string[]): string | null {
    const { raw } = this.at(...path);
    if (typeof raw === 'number' && !Number.isSafeInteger(raw)) return null;
    const text = this.text(...path);
    return text && text.length <= MAX_KEY_LENGTH && !/[\uFFFD\p{Surrogate}]/u.test(text) ? text : null;
  }

  number(...path: string[]): number | null {
    const { raw } = this.at(...path);
    const value = typeof raw === 'string' && raw.trim() ? Number(raw) : raw;
    return typeof value === 'number' && Number.isFinite(value) ? value : null;
  }

  integer(...path: string[]): number | null {
    const value = this.number(...path);
    return value !== null && Math.abs(value) <= MAX_INT ? Math.round(value) : null;
  }

  flag(...path: string[]): boolean | null {
    const { raw } = this.at(...path);
    return typeof raw === 'boolean' ? raw : null;
  }

  /** An ISO 8601 instant. ESPN's usually have no seconds. */
  instant(...path: string[]): string | null {
    const text = this.text(...path) ?? '';
    const time = /^[12]\d{3}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:?\d\d))?$/.test(text) ? Date.parse(text) : NaN;
    return Number.isNaN(time) ? null : new Date(time).toISOString();
  }

  /** Where a link, or an embedded document, points. */
  link(...path: string[]): Address | undefined {
    const ref = this.text(...path, '$ref');
    return ref ? addressOf(ref) : undefined;
  }

  /** The last id in a link's path. Cheaper than `link`, which matters for every play of every game. */
  linkedId(...path: string[]): string | null {
    return /\/(-?\d{1,30})(\?|$)/.exec(this.text(...path, '$ref') ?? '')?.[1] ?? null;
  }
}
