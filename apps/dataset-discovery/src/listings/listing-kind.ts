import type { ListingName, Platform } from '@sluice/contracts';
import type { LinkSelection } from '../outlets/link-selection.js';
import type { ListingTexts } from '../outlets/listing-texts.js';
import type { ListingReader } from './listing-reader.js';
import type { Listing } from './listing.js';

/** What an outlet's home page and its robots.txt tell. */
export interface Site {
  /** The address that the home page was read at. */
  homeUrl: string;
  /** Nothing if it could not be read. */
  home?: Listing;
  platform: Platform;
  declaredSitemaps: string[];
  /** A usual address: from the host's root if the path starts with a slash, and otherwise from the outlet's folder. */
  guess(path: string): Address;
}

export interface Address {
  url: string;
  isGuess?: boolean;
}

/** The time for which a listing was read through and has all the outlet's stories. */
export interface Holding {
  /** Nothing for a listing that dates no story. It holds what came since its last reading, if it still lists what that did. */
  since?: number;
  until: number;
}

export interface Reading {
  /** The addresses that are worth another visit. */
  addresses: string[];
  holding?: Holding;
}

/** One visit's reading of an outlet's listings. */
export interface Survey {
  readonly reader: ListingReader;
  readonly selection: LinkSelection;
  readonly texts: ListingTexts;
  readonly platform?: Platform;
  /** The pages that were read as front pages, by address. Archives are looked for from them. */
  readonly fronts: Map<string, Listing>;
  /** The cap was filled before all sitemaps were read. */
  hasUnreadSitemaps: boolean;
  /** The root of WordPress's API, which lies in the folder that the site is installed in. */
  apiUrl(): Promise<string | undefined>;
  /** Whether the listings read so far hold all that the visit asks for. */
  isProved(): boolean;
  /** The listings that hold some of it. */
  holders(): ListingName[];
  /** Adds the links of a feed, a sitemap or an API, with their texts. Returns how many possible stories are new to the visit. */
  addListed(name: ListingName, url: string, listing: Listing): Promise<number>;
}

/** One way to list an outlet's stories. */
export interface ListingKind {
  /** Where a site may have it. Asked when the outlet is explored. */
  find(site: Site, survey: Survey): Address[];
  read(addresses: Address[], survey: Survey): Promise<Reading>;
  /** Whether it is worth its requests, after the kinds before it. By default it always is. */
  isNeeded?(survey: Survey): boolean;
  /** It is the publishing system's own record, so routine visits need no feed beside it. */
  isAuthority?: boolean;
}
