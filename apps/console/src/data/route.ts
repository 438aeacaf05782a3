import { query } from './api.js';
import { createStore } from './store.js';

export type Params = Record<string, string | undefined>;

function readRoute() {
  const { pathname, searchParams } = new URL(`http://console/${location.hash.replace(/^#\/?/, '')}`);
  return {
    segments: pathname.split('/').filter(Boolean),
    params: Object.fromEntries(searchParams) as Params,
  };
}

/** The address after `#`, so that every view and filter can be linked to. */
export const route = createStore(readRoute());

const lastLists = new Map<string, string>();

function rememberList(): void {
  const { segments, params } = route.get();
  if (segments.length === 1) lastLists.set(segments[0]!, `#/${segments[0]}${query(params)}`);
}

rememberList();
addEventListener('hashchange', () => {
  route.set(readRoute());
  rememberList();
});

/** A section's list, with the filters that it last had. */
export const lastVisit = (section: string) => lastLists.get(section);

export const navigate = (path: string) => void (location.hash = `#/${path}`);

/** Changes some of the present address's parameters. An empty value removes one. */
export function setParams(changes: Record<string, string | number | undefined>): void {
  const { segments, params } = route.get();
  navigate(segments.join('/') + query({ ...params, ...changes }));
}

/** A table's page, kept in the address. */
export function usePage(name = 'page'): [page: number, setPage: (page: number) => void] {
  return [
    Number(route.use().params[name] ?? 1),
    (page) => setParams({ [name]: page > 1 ? page : undefined }),
  ];
}

export const valuesOf = (form: HTMLFormElement) => Object.fromEntries(new FormData(form)) as Params;

/** What is typed in the page's filters counts, submitted or not, and the page follows it. */
export function submitFilters(): Params {
  const form = document.querySelector<HTMLFormElement>('form[role=search]')!;
  form.requestSubmit();
  return valuesOf(form);
}
