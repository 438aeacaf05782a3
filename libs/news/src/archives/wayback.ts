import { SluiceError } from '@sluice/platform/errors';
import type { HttpResponse } from '@sluice/platform/http';
import type { RequestKind, Sender } from './archive-sender.js';
import {
  type Archive,
  type CaptureQuery,
  dateOfCapture,
  dateOfTimestamp,
  ExcludedError,
  type IndexPage,
  isHtml,
  type ListedCapture,
  type Replay,
  timestampOf,
} from './archive.js';

const ROWS_A_PAGE = 5000;
const LOOKUP_ROWS = 3;
const NARROWEST_WINDOW_MS = 86_400_000;
const GOOD_CAPTURES = [
  ['filter', 'statuscode:200'],
  ['filter', 'mimetype:(text/html|application/xhtml.xml)'],
];

interface Cursor {
  /** The spans of time still to list, in milliseconds. The first is under way. */
  windows: [number, number][];
  resumeKey?: string;
}

/** Only such a response comes from the past. Any other is the archive speaking for itself. */
const isCapture = ({ headers }: HttpResponse) => headers['memento-datetime'] !== undefined;

function assertNotExcluded(response: HttpResponse): void {
  if (isCapture(response)) return;
  const error = response.headers['x-archive-wayback-runtime-error'] ?? '';
  if (error.includes('RobotAccessControlException'))
    throw new ExcludedError("The Wayback Machine withholds it because of the site's robots.txt");
  if (
    error.includes('AdministrativeAccessControlException') ||
    response.body.includes('This URL has been excluded')
  )
    throw new ExcludedError('It is excluded from the Wayback Machine');
}

function readIndex({ status, body }: HttpResponse): { captures: ListedCapture[]; resumeKey?: string } {
  const text = body.toString();
  if (status !== 200 || /^\s*</.test(text))
    throw new SluiceError(`The Wayback Machine's index answered HTTP ${status}, with no list`);
  const [rows, resumeKey] = text.split(/\r?\n\r?\n/);
  const captures = rows!.split('\n').flatMap((row) => {
    const [, timestamp = '', url = '', mediaType, statusCode] = row.split(' ');
    const capturedAt = dateOfTimestamp(timestamp);
    const isGood = capturedAt && statusCode === '200' && isHtml(mediaType) && URL.canParse(url);
    return isGood ? [{ url, capturedAt, locator: `${timestamp}id_/${url}` }] : [];
  });
  return { captures, resumeKey: resumeKey?.trim() || undefined };
}

/** A redirect may be relative, or name the live site. It is followed within the archive all the same. */
function redirectOf(locator: string, location: string): Replay {
  const [, stamp, original] = /^(\d+)id_\/(.*)$/s.exec(locator)!;
  const [, timestamp = stamp, target = location] =
    /^(?:https?:\/\/[^/]+)?(?:\/[^/]+)*?\/web\/(\d+)(?:[a-z]{2}_)?\/(.+)$/s.exec(location) ?? [];
  const url = URL.parse(target, original)?.href;
  return url?.startsWith('http')
    ? { kind: 'redirect', url, locator: `${timestamp}id_/${url}` }
    : { kind: 'unusable', reason: 'it redirects to no address' };
}

export class Wayback implements Archive {
  readonly name = 'wayback';

  constructor(private readonly sender: Sender) {}

  async list({ site, from, to }: CaptureQuery, cursor: object | null, stop: AbortSignal): Promise<IndexPage> {
    const { windows, resumeKey } = (cursor as Cursor | null) ?? { windows: [[+from, +to]] };
    const [[start, end], ...later] = windows as [[number, number], ...Cursor['windows']];
    const response = await this.askIndex(stop, [
      ['url', site.includes('/') ? `${site}/` : site],
      ['matchType', site.includes('/') ? 'prefix' : 'domain'],
      ['from', timestampOf(new Date(start))],
      ['to', timestampOf(new Date(end))],
      ...GOOD_CAPTURES,
      ['collapse', 'urlkey'],
      ['limit', String(ROWS_A_PAGE)],
      ['showResumeKey', 'true'],
      ...(resumeKey ? [['resumeKey', resumeKey]] : []),
    ]);
    // The index gave up on its search, so it is asked for half the time.
    if (response.status === 504 && end - start > NARROWEST_WINDOW_MS) {
      const middle = Math.floor((start + end) / 2000) * 1000;
      return { captures: [], next: { windows: [[start, middle], [middle + 1000, end], ...later] } };
    }
    const page = readIndex(response);
    if (page.resumeKey && page.resumeKey === resumeKey)
      throw new SluiceError("The Wayback Machine's index gave the same page twice");
    const next = page.resumeKey
      ? { windows, resumeKey: page.resumeKey }
      : later.length > 0
        ? { windows: later }
        : undefined;
    return { captures: page.captures, next };
  }

  async lookUp(url: string, stop: AbortSignal): Promise<ListedCapture[]> {
    return readIndex(
      await this.askIndex(stop, [['url', url], ...GOOD_CAPTURES, ['limit', String(-LOOKUP_ROWS)]]),
    ).captures.slice(-LOOKUP_ROWS);
  }

  async replay(locator: string, stop: AbortSignal): Promise<Replay> {
    const response = await this.send('replay', `${this.sender.endpoint.dataUrl}/web/${locator}`, stop);
    const { status, headers, body } = response;
    if (status >= 300 && status < 400 && headers.location) return redirectOf(locator, headers.location);
    if (!isCapture(response)) {
      if (status === 404) return { kind: 'unusable', reason: 'the archive lists it but does not have it' };
      throw new SluiceError(`The Wayback Machine answered HTTP ${status}, with no capture`);
    }
    if (status !== 200)
      return { kind: 'unusable', reason: `the site answered the archive with HTTP ${status}` };
    const capturedAt = dateOfCapture(headers['memento-datetime']);
    if (!capturedAt) return { kind: 'unusable', reason: 'it has no date' };
    return {
      kind: 'page',
      url: locator.replace(/^\d+id_\//, ''),
      capturedAt,
      contentType: headers['content-type'] ?? null,
      body,
    };
  }

  private askIndex(stop: AbortSignal, query: string[][]): Promise<HttpResponse> {
    const parameters = new URLSearchParams(query as [string, string][]);
    return this.send('index', `${this.sender.endpoint.indexUrl}/cdx/search/cdx?${parameters}`, stop);
  }

  private async send(kind: RequestKind, url: string, signal: AbortSignal): Promise<HttpResponse> {
    const response = await this.sender.send(
      kind,
      { url, signal },
      (answer) => [429, 503].includes(answer.status) && !isCapture(answer),
    );
    assertNotExcluded(response);
    return response;
  }
}
