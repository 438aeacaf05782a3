import type { ArchiveName } from '@sluice/contracts';

/** One capture that an index names. */
export interface ListedCapture {
  url: string;
  capturedAt: Date;
  /** How the archive finds it again: a replay's path, or a range of a file. */
  locator: string;
}

export interface CaptureQuery {
  /** A host, or `host/section`. */
  site: string;
  from: Date;
  to: Date;
}

export interface IndexPage {
  captures: ListedCapture[];
  /** Where to go on from. It is stored, so it must survive JSON. Absent on the last page. */
  next?: object;
  /** Captures that exist but cannot be had whole. */
  unusable?: number;
  /** What the user should know of this listing. */
  note?: string;
}

export type Replay =
  | { kind: 'page'; url: string; capturedAt: Date; contentType: string | null; body: Buffer }
  | { kind: 'redirect'; url: string; locator: string }
  /** This capture is no good, though another of the same page may be. */
  | { kind: 'unusable'; reason: string };

/** The archive withholds a site or a page, at its owner's request or by robots.txt. Sluice asks no further. */
export class ExcludedError extends Error {}

/** The archive does not allow this query, and has said why. */
export class QueryRefusedError extends Error {}

/** Each method makes one paced request. */
export interface Archive {
  readonly name: ArchiveName;
  list(query: CaptureQuery, cursor: object | null, stop: AbortSignal): Promise<IndexPage>;
  replay(locator: string, stop: AbortSignal): Promise<Replay>;
  /** The latest captures of one page, from an archive that can be asked for them. */
  lookUp?(url: string, stop: AbortSignal): Promise<ListedCapture[]>;
}

export const timestampOf = (date: Date) => date.toISOString().replace(/\D/g, '').slice(0, 14);

/** When an archive says that it fetched a page, unless that is no date or one that a column cannot take. */
export function dateOfCapture(text: string | undefined): Date | undefined {
  const date = new Date(text ?? NaN);
  return date.getUTCFullYear() >= 1000 && date.getUTCFullYear() <= 9999 ? date : undefined;
}

/** Indexes hold a few impossible dates, such as a month 00. */
export function dateOfTimestamp(timestamp: string): Date | undefined {
  const date = dateOfCapture(
    timestamp.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6Z'),
  );
  return date && timestampOf(date) === timestamp ? date : undefined;
}

export const isHtml = (mediaType: string | null | undefined) =>
  /^\s*(text\/html|application\/xhtml)/i.test(mediaType ?? '');
