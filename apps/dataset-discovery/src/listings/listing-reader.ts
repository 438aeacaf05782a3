import type { DiscoveryCause } from '@sluice/contracts';
import {
  findListing,
  markListingChecked,
  RequestRefused,
  saveListing,
  type StoredListing,
  type Visit,
  VisitInterrupted,
} from '@sluice/news/crawling';
import { type ListedLink, ListingError, MAX_LISTING_BYTES } from '@sluice/news/listings';
import type { Outlet } from '@sluice/news/outlets';
import type { Sql } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpErrorKind, type HttpResponse } from '@sluice/platform/http';
import { Readable } from 'node:stream';
import { type Listing, type ListingRef, packListing, readListing, unpackListing } from './listing.js';
import { renderedListing } from './rendered-home.js';

/** After this many listings in a row prove unchanged, the outlet is taken to be unchanged. */
const UNCHANGED_ANSWERS_TO_TRUST = 2;
/** Even so, no listing goes unchecked for longer. With a daily schedule that is every second run. */
const MAX_TRUSTED_AGE_MS = 36 * 3_600_000;
const LARGE = { maxBytes: MAX_LISTING_BYTES, maxDecodedBytes: MAX_LISTING_BYTES };

/** A 200 this small that holds no listing is a placeholder, and says nothing of what the site has. */
const MAX_PLACEHOLDER_BYTES = 200;

/** A listing that has been blocked twice in a row is left alone this long, since each block pauses the whole host. */
const BLOCKED_REST_MS = 7 * 86_400_000;

const CAUSE_OF_ERROR: Partial<Record<HttpErrorKind, DiscoveryCause>> = {
  dns: 'no_such_host',
  refused: 'connection_refused',
  'forbidden-address': 'refused_address',
};

class StatusError extends ListingError {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}

function causeOf(error: unknown): DiscoveryCause {
  if (error instanceof HttpError) return CAUSE_OF_ERROR[error.kind] ?? 'unreachable';
  if (error instanceof RequestRefused) return error.kind === 'robots' ? 'robots' : 'unreachable';
  if (!(error instanceof StatusError)) return 'no_links';
  if ([404, 410].includes(error.status)) return 'missing';
  return [401, 403, 451].includes(error.status) ? 'forbidden' : 'unreachable';
}

async function parseSmallBody({ kind }: ListingRef, { body, url, headers }: HttpResponse): Promise<Listing> {
  try {
    return await readListing(kind, Readable.from([body]), url, headers['content-type']);
  } catch (error) {
    if (body.length > MAX_PLACEHOLDER_BYTES) throw error;
    throw new HttpError('truncated', describeError(error));
  }
}

/** Reads one outlet's listings during one visit, with as few requests as it can. */
export class ListingReader {
  /** What went wrong, for the report. */
  readonly problems = new Set<string>();
  /** True when a listing was missed for a cause that may pass. */
  isIncomplete = false;
  firstCause?: DiscoveryCause;
  /** The listings that have been answered with a block. They are held back until the others have been read. */
  readonly blocked: Outlet['blockedListings'];
  private readonly held = new Set<string>();
  private holdsBack = true;
  private readonly wasRead = new Map<string, boolean>();
  private unchangedAnswers = 0;
  private hasChanged = false;

  constructor(
    private readonly visit: Visit,
    private readonly sql: Sql,
    private readonly source: Pick<Outlet, 'id' | 'host' | 'blockedListings'>,
  ) {
    this.blocked = { ...source.blockedListings };
  }

  get hasReadAny(): boolean {
    return [...this.wasRead.values()].includes(true);
  }

  hasRead({ url }: ListingRef): boolean {
    return this.wasRead.get(url) === true;
  }

  note(problem: string): void {
    this.problems.add(problem);
  }

  /** For an error that ends the visit. */
  noteError(error: HttpError): void {
    this.note(describeError(error));
    this.firstCause ??= causeOf(error);
    this.isIncomplete ||= error.isTransient;
  }

  /** Returns whether there are any to read now. If nothing else could be read, none is left alone. */
  releaseHeldListings(): boolean {
    this.holdsBack = false;
    for (const url of this.hasReadAny ? this.held : []) {
      const { times, at } = this.blocked[url]!;
      if (times < 2 || Date.now() - Date.parse(at) > BLOCKED_REST_MS) continue;
      this.held.delete(url);
      this.wasRead.set(url, false);
      this.note(
        `${url}: it is left alone for a week, since it has been answered with a block ${times} times`,
      );
    }
    return this.held.size > 0;
  }

  async declaredSitemaps(url: string): Promise<ListedLink[]> {
    const { sitemaps } = await this.visit.robotsFor(url);
    return sitemaps.map((sitemap) => ({ url: sitemap, title: null, publishedAt: null }));
  }

  /** The listing, or nothing if it cannot be had. No address is asked for twice in one visit. */
  async read(ref: ListingRef): Promise<Listing | undefined> {
    if (this.wasRead.get(ref.url) === false) return undefined;
    if (this.holdsBack && this.blocked[ref.url]) return void this.held.add(ref.url);
    try {
      const stored = await this.findStored(ref);
      const listing =
        stored && this.canTrust(ref, stored)
          ? unpackListing(stored.content)
          : await this.download(ref, stored);
      this.wasRead.set(ref.url, true);
      delete this.blocked[ref.url];
      return listing;
    } catch (error) {
      this.wasRead.set(ref.url, false);
      this.hasChanged = true;
      if (error instanceof VisitInterrupted && this.visit.lease.pause?.cause === 'blocked')
        this.blocked[ref.url] = {
          times: (this.blocked[ref.url]?.times ?? 0) + 1,
          at: new Date().toISOString(),
        };
      this.noteFailure(ref, error);
      return undefined;
    }
  }

  /** A page that was stored without its way to older stories is read again. */
  private async findStored({ kind, url }: ListingRef): Promise<StoredListing | null> {
    const stored = await findListing(this.sql, this.source.id, url);
    const page = stored && kind === 'home' ? unpackListing(stored.content) : undefined;
    return page?.isPage && page.olderUrl === undefined ? null : stored;
  }

  private canTrust(ref: ListingRef, { checkedAt }: StoredListing): boolean {
    if (this.hasRead(ref) || (ref.unchangedAfter && checkedAt > ref.unchangedAfter)) return true;
    // The index says that it has changed since.
    if (ref.changedAt && ref.changedAt > checkedAt) return false;
    const isQuiet = !this.hasChanged && this.unchangedAnswers >= UNCHANGED_ANSWERS_TO_TRUST;
    return isQuiet && Date.now() - checkedAt.getTime() < MAX_TRUSTED_AGE_MS;
  }

  private async download(ref: ListingRef, stored: StoredListing | null): Promise<Listing> {
    const { kind, url } = ref;
    const conditions = {
      ...(stored?.etag && { 'if-none-match': stored.etag }),
      ...(stored?.lastModified && { 'if-modified-since': stored.lastModified }),
    };
    let large: Listing | ListingError | undefined;
    const response = await this.visit.follow(url, {
      headers: conditions,
      ...(kind === 'sitemap' && LARGE),
      async readLargeBody(chunks, head) {
        large = await readListing(kind, chunks, head.url, head.headers['content-type']).catch((error) => {
          if (error instanceof ListingError) return error;
          throw error;
        });
      },
    });
    if (large instanceof ListingError) throw large;
    const { status, headers } = response;
    if (status === 304 && stored) {
      this.unchangedAnswers++;
      await markListingChecked(this.sql, this.source.id, url);
      return unpackListing(stored.content);
    }
    if (status >= 300) throw new StatusError(status);
    const served = large ?? (await parseSmallBody(ref, response));
    const drawn = ref.isGuess
      ? undefined
      : await renderedListing(this.visit, this.source.host, served, response);
    const listing = drawn ?? served;
    // An empty page stays the same when the links that its script draws change.
    const validators = drawn || served.isScriptOnly ? {} : headers;
    const content = await packListing(listing);
    if (stored?.content.equals(content)) this.unchangedAnswers++;
    else this.hasChanged = true;
    await saveListing(this.sql, {
      sourceId: this.source.id,
      url,
      etag: validators.etag ?? null,
      lastModified: validators['last-modified'] ?? null,
      content,
    });
    return listing;
  }

  private noteFailure(ref: ListingRef, error: unknown): void {
    if (!(error instanceof ListingError || error instanceof HttpError || error instanceof RequestRefused))
      throw error;
    const isAbsent = error instanceof StatusError && [404, 410].includes(error.status);
    const isUnreadable = error instanceof ListingError && !(error instanceof StatusError);
    const isRefused = error instanceof RequestRefused;
    // WordPress answers 400 past its last page, and many sites close its API.
    if (ref.kind === 'wordpress-api' && error instanceof StatusError && error.status < 429) return;
    // Some publishing systems announce feeds that their own robots.txt forbids.
    if (ref.isGuess ? isAbsent || isUnreadable || isRefused : isRefused && ref.kind === 'feed') return;
    this.note(`${ref.url}: ${describeError(error)}`);
    this.firstCause ??= causeOf(error);
    this.isIncomplete ||= error instanceof HttpError ? error.isTransient : !isAbsent && !isRefused;
  }
}
