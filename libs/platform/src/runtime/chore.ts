import { Interval } from '@nestjs/schedule';
import { describeError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';

const running = new WeakMap<object, Map<string, Promise<void>>>();

/** Nest's `@Interval`, for an async method: it never overlaps itself, and an outage is logged once. */
export function Chore(name: string, everyMs: number): MethodDecorator {
  const failing = new WeakSet<object>();
  return (target, key, descriptor: PropertyDescriptor) => {
    const work = descriptor.value as () => Promise<unknown>;
    descriptor.value = function (this: object) {
      const own = running.get(this) ?? new Map<string, Promise<void>>();
      if (own.has(name)) return;
      const done = work.call(this).then(
        () => void failing.delete(this),
        (error: unknown) => {
          if (!failing.has(this)) log.warn(`${name} failed and will try again: ${describeError(error)}`);
          failing.add(this);
        },
      );
      running.set(
        this,
        own.set(
          name,
          done.finally(() => own.delete(name)),
        ),
      );
    };
    Interval(everyMs)(target, key, descriptor);
  };
}

/** Resolves when none of a provider's chores is running. */
export async function finishChores(provider: object): Promise<void> {
  await Promise.all([...(running.get(provider)?.values() ?? [])]);
}
