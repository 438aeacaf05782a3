import type { Context } from '../documents/context.js';

/** Makes a document from the ids in its path, in their order. */
export type Handler = (context: Context, ...ids: string[]) => object;

/** Handlers by path, with `#` in place of each id. */
export type Routes = Record<string, Handler>;

export const emptyCollection: Handler = (context) => context.page([], () => ({}));

export function under(prefix: string, routes: Routes): Routes {
  return Object.fromEntries(Object.entries(routes).map(([path, handler]) => [prefix + path, handler]));
}
