import { createStore } from './store.js';

function readRoute() {
  const { pathname, searchParams } = new URL(`http://console/${location.hash.replace(/^#\/?/, '')}`);
  return { segments: pathname.split('/').filter(Boolean), params: Object.fromEntries(searchParams) };
}

/** The address after `#`, so that every view and filter can be linked to. */
export const route = createStore(readRoute());

addEventListener('hashchange', () => route.set(readRoute()));

export const navigate = (path: string) => void (location.hash = `#/${path}`);
