import type { Visit } from '@sluice/news/crawling';
import { RenderError } from '@sluice/news/rendering';
import { classifyUrl } from '@sluice/news/urls';
import { HttpError, type HttpResponse } from '@sluice/platform/http';
import { Readable } from 'node:stream';
import { type Listing, readListing } from './listing.js';

const hasStories = ({ links }: Listing) => links.some(({ url }) => classifyUrl(url).isArticle);

/** The links that a script draws on a page that shows no story and names no feed. Nothing, for any other page. */
export async function renderedListing(
  visit: Visit,
  source: string,
  served: Listing,
  response: HttpResponse,
): Promise<Listing | undefined> {
  const isEmpty =
    served.format === 'page' && !served.forwardsTo && !served.feeds?.length && !hasStories(served);
  if (!isEmpty || !response.body.includes('<script')) return undefined;
  try {
    const rendering = await visit.render(response, source, { isShell: served.isScriptOnly === true });
    if (!rendering) return undefined;
    if (rendering.forwardsTo) return { ...served, forwardsTo: rendering.forwardsTo };
    const drawn = await readListing('page', Readable.from([rendering.page.body]), rendering.page);
    if (!hasStories(drawn) && rendering.failure) throw rendering.failure;
    await visit.noteRendering(source, hasStories(drawn));
    return hasStories(drawn) ? drawn : undefined;
  } catch (error) {
    // As for any listing that did not arrive whole, the outlet is tried again.
    throw error instanceof RenderError ? new HttpError('truncated', error.message) : error;
  }
}
