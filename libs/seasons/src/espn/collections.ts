import { isRecord } from '@sluice/contracts';
import type { Address } from './addresses.js';
import { JsonView } from './json-view.js';

/** A game's plays fit one page of 1,000. Other pages are smaller, since a tier's checkpoint is a page. */
export const pageSizeOf = ({ documentType }: Address) =>
  documentType === 'EventPlays' || documentType === 'EventProbabilities' ? 1000 : 250;

export const MAX_PAGES = 400;

export const viewOf = (json: string) => new JsonView(JSON.parse(json));

/** The addresses that a collection lists. Items without a link to ESPN are left out. */
export function linksIn(collection: JsonView): Address[] {
  return collection.list('items').flatMap((item) => item.link() ?? []);
}

// Links to one document differ in host and query.
function identityOf(item: JsonView): string {
  return (
    item.text('$ref')?.replace(/^\w+:\/\/[^/]+|\?.*/gs, '') ?? item.key('id') ?? JSON.stringify(item.raw)
  );
}

function distinctItems(pages: JsonView[]): unknown[] {
  const items = pages.flatMap((page) => page.list('items'));
  return [...new Map(items.map((item) => [identityOf(item), item.raw])).values()];
}

/** A collection's pages as one document, in the shape of a single page. */
export function mergePages(bodies: string[]): string {
  if (bodies.length === 1) return bodies[0]!;
  const pages = bodies.map(viewOf);
  const items = distinctItems(pages);
  const first = pages[0]?.raw;
  return JSON.stringify({
    ...(isRecord(first) && first),
    pageIndex: 1,
    pageSize: items.length,
    pageCount: 1,
    items,
  });
}

/** True when the collection changed between pages, so that an item may have slipped past. */
export function hasShifted(bodies: string[]): boolean {
  if (bodies.length < 2) return false;
  const pages = bodies.map(viewOf);
  const counts = new Set(pages.map((page) => page.integer('count')));
  return counts.size > 1 || distinctItems(pages).length < (pages[0]!.integer('count') ?? 0);
}
