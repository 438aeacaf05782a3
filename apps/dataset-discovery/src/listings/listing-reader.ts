import { RequestRefused, type Visit } from '@sluice/news/crawling';
import { type ListedLink, ListingError, MAX_LISTING_BYTES } from '@sluice/news/links';
import { describeError } from '@sluice/platform/errors';
import { HttpError, type HttpResponse } from '@sluice/platform/http';
import { Readable } from 'node:stream';
import { type ListingStore, packListing, type StoredListing, unpackListing } from './listing-store.js';
import { type Listing, type ListingRef, readListing } from './listing.js';

/** After this many listings in a row prove unchanged, the source is taken to be unchanged. */
const UNCHANGED_ANSWERS_TO_TRUST = 2;
/** Even so, no listing goes unchecked for longer. With a daily schedule that is every second run. */
const MAX_TRUSTED_AGE_MS = 36 * 3_600_000;
const LARGE = { maxBytes: MAX_LISTING_BYTES, maxDecodedBytes: MAX_LISTING_BYTES };

/** A 200 this small that holds no listing is a placeholder, and says nothing of what the site has. */
const MAX_PLACEHOLDER_BYTES = 200;

class StatusError extends ListingError {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}

async function parseSmallBody({ kind }: ListingRef, { body, url, headers }: HttpResponse): Promise<Listing> {
  try {
    return await readListing(kind, Readable.from([body]), url, headers['content-type']);
  } catch (error) {
    if (body.length > MAX_PLACEHOLDER_BYTES) throw error;
    throw new HttpError('truncated', describeError(error));
  }
}

/** Reads one source's listings during one visit, with as few requests as it can. */
export class ListingReader {
  /** What went wrong, for the report. */
  readonly problems = new Set<string>();
  /** True when a listing was missed for a cause that may pass. */
  isIncomplete = false;
  private readonly wasRead = new Map<string, boolean>();
  private unchangedAnswers = 0;
  private hasChanged = false;

  constructor(
    private readonly visit: Visit,
    private readonly store: ListingStore,
  ) {}

  get hasReadAny(): boolean {
    return [...this.wasRead.values()].includes(true);
  }

  hasRead({ url }: ListingRef): boolean {
    return this.wasRead.get(url) === true;
  }

  note(problem: string): void {
    this.problems.add(problem);
  }

  async declaredSitemaps(url: string): Promise<ListedLink[]> {
    const { sitemaps } = await this.visit.robotsFor(url);
    return sitemaps.map((sitemap) => ({ url: sitemap, title: null, publishedAt: null }));
  }

  /** The listing, or nothing if it cannot be had. No address is asked for twice in one visit. */
  async read(ref: ListingRef): Promise<Listing | undefined> {
    if (this.wasRead.get(ref.url) === false) return undefined;
    try {
      const stored = await this.store.find(ref.url);
      const listing =
        stored && this.canTrust(ref, stored)
          ? unpackListing(stored.content)
          : await this.download(ref, stored);
      this.wasRead.set(ref.url, true);
      return listing;
    } catch (error) {
      this.wasRead.set(ref.url, false);
      this.hasChanged = true;
      this.noteFailure(ref, error);
      return undefined;
    }
  }

  private canTrust(ref: ListingRef, { checkedAt }: StoredListing): boolean {
    if (this.hasRead(ref) || (ref.unchangedAfter && checkedAt > ref.unchangedAfter)) return true;
    // The index says that it has changed since.
    if (ref.changedAt && ref.changedAt > checkedAt) return false;
    const isQuiet = !this.hasChanged && this.unchangedAnswers >= UNCHANGED_ANSWERS_TO_TRUST;
    return isQuiet && Date.now() - checkedAt.getTime() < MAX_TRUSTED_AGE_MS;
  }

  private async download(ref: ListingRef, stored: StoredListing | undefined): Promise<Listing> {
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
      await this.store.markChecked(url);
      return unpackListing(stored.content);
    }
    if (status >= 300) throw new StatusError(status);
    const listing = large ?? (await parseSmallBody(ref, response));
    const content = await packListing(listing);
    if (stored?.content.equals(content)) this.unchangedAnswers++;
    else this.hasChanged = true;
    await this.store.save(url, {
      etag: headers.etag ?? null,
      lastModified: headers['last-modified'] ?? null,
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
    // Some publishing systems announce feeds that their own robots.txt forbids.
    if (ref.isGuess ? isAbsent || isUnreadable || isRefused : isRefused && ref.kind === 'feed') return;
    this.note(`${ref.url}: ${describeError(error)}`);
    this.isIncomplete ||= error instanceof HttpError ? error.isTransient : !isAbsent && !isRefused;
  }
}
