import { useEffect, useState } from 'preact/hooks';

/** A value that code outside components can set, and components can follow. */
export function createStore<T>(initial: T) {
  let value = initial;
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use(): T {
      const [current, setCurrent] = useState(value);
      useEffect(() => {
        setCurrent(value);
        listeners.add(setCurrent);
        return () => void listeners.delete(setCurrent);
      }, []);
      return current;
    },
  };
}
