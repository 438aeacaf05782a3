import { useEffect, useState } from 'preact/hooks';
import { api, type Json } from './api.js';
import { createStore } from './store.js';

const REFRESH_MS = 2000;
/** A process that is suspended or hung takes a request and never answers. */
const PATIENCE_MS = 20_000;

export interface Live<T> {
  data?: Json<T>;
  error?: string;
  /** When the data came. */
  readAt?: string;
}

const changes = createStore(0);

/** Has everything on the page read its data again now. */
export const refreshAll = () => changes.set(changes.get() + 1);

/** Reads a route, and again every few seconds while the tab is visible. After an error, the last data stays. */
export function useLive<T>(path: string, everyMs = REFRESH_MS): Live<T> {
  const [state, setState] = useState<Live<T> & { path?: string }>({});
  const change = changes.use();

  useEffect(() => {
    let timer: number | undefined;
    let isCurrent = true;
    const read = async () => {
      const result: Live<T> = await api<T>('GET', path, undefined, AbortSignal.timeout(PATIENCE_MS)).then(
        (data) => ({ data, error: undefined, readAt: new Date().toISOString() }),
        (error: Error) => ({ error: error.message }),
      );
      if (!isCurrent) return;
      setState((before) => ({ ...(before.path === path && before), ...result, path }));
      wait();
    };
    const wait = () => (timer = window.setTimeout(() => (document.hidden ? wait() : void read()), everyMs));
    void read();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [path, everyMs, change]);

  return state.path === path ? state : {};
}
