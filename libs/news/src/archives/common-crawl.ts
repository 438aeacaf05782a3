import { PAGE_LIMITS } from '@sluice/news/extraction';
import { readWarc, responseIn } from './warc/warc-reader.js';
import { SluiceError } from '@sluice/platform/errors';
import type { HttpResponse } from '@sluice/platform/http';
import { Readable } from 'node:stream';
import { type Sender, type Trouble, troubleOfStatus } from './archive-sender.js';
import {
  type Archive,
  type CaptureQuery,
  dateOfCapture,
  dateOfTimestamp,
  type IndexPage,
  isHtml,
  type Replay,
  timestampOf,
} from './archive.js';

interface Crawl {
  id: string;
  from?: string;
  to?: string;
}

interface Cursor {
  /** The crawls still to list, oldest first. The first is under way. */
  crawls: string[];
  page: number;
  pages?: number;
}

/** The earlier crawls are named by year alone, and are in the ARC format. */
const WARC_CRAWL = /^CC-MAIN-\d{4}-\d\d$/;

const troubleIn = (response: HttpResponse): Trouble | undefined =>
  response.status === 403 ? { rule: 'rest', answer: 'HTTP 403' } : troubleOfStatus(response);

function troubleInIndex(response: HttpResponse): Trouble | undefined {
  if (response.status !== 200) return troubleIn(response);
  // An index that is asked too often ends by sending nothing.
  if (response.body.length === 0) return { rule: 'rest', answer: 'an empty answer' };
  const start = response.body.toString('latin1', 0, 100);
  if (/^\s*\[\s*\]/.test(start)) return { rule: 'outage', answer: 'an empty list of crawls' };
  return /^\s*</.test(start) ? { rule: 'outage', answer: 'a page in place of a list' } : undefined;
}

function jsonLinesOf<T>({ status, body }: HttpResponse, isOneValue = false): T[] {
  try {
    if (status === 200)
      return (isOneValue ? [body.toString()] : body.toString().trim().split('\n')).map(
        (line) => JSON.parse(line) as T,
      );
  } catch {
    // A page that was cut short is asked for again, like any other failure.
  }
  throw new SluiceError(`Common Crawl's index answered HTTP ${status}, with no whole list`);
}

function pageOf(rows: Record<string, string | undefined>[]): IndexPage {
  const page = { captures: [] as IndexPage['captures'], unusable: 0 };
  for (const {
    url = '',
    timestamp = '',
    status,
    mime,
    'mime-detected': detected,
    truncated,
    filename,
    offset,
    length,
  } of rows) {
    const capturedAt = dateOfTimestamp(timestamp);
    if (!capturedAt || status !== '200' || !(isHtml(mime) || isHtml(detected)) || !URL.canParse(url))
      continue;
    const locator = `${filename}#${offset}-${Number(offset) + Number(length) - 1}`;
    if (truncated || !/^\w[\w./-]+#\d+-\d+$/.test(locator)) page.unusable++;
    else page.captures.push({ url, capturedAt, locator });
  }
  return page;
}

export class CommonCrawl implements Archive {
  readonly name = 'commoncrawl';
  private crawls?: { list: Crawl[]; readAt: number };

  constructor(private readonly sender: Sender) {}

  async list(query: CaptureQuery, cursor: object | null, stop: AbortSignal): Promise<IndexPage> {
    if (!cursor) return this.chooseCrawls(query, stop);
    const { crawls, page, pages } = cursor as Cursor;
    const parameters = new URLSearchParams({
      url: `${query.site}/*`,
      output: 'json',
      from: timestampOf(query.from),
      to: timestampOf(query.to),
      ...(pages === undefined ? { showNumPages: 'true' } : { filter: '=status:200', page: String(page) }),
    });
    const response = await this.askIndex(`${crawls[0]}-index?${parameters}`, stop);
    const from = (next: number, total: number) =>
      next < total
        ? { crawls, page: next, pages: total }
        : crawls.length > 1
          ? { crawls: crawls.slice(1), page: 0 }
          : undefined;
    // 404 means that there is no capture, and 400 a page past the last.
    const isEmpty = response.status === 404 || (response.status === 400 && page > 0);
    if (pages === undefined)
      return {
        captures: [],
        next: from(0, isEmpty ? 0 : jsonLinesOf<{ pages: number }>(response, true)[0]!.pages),
      };
    return { ...pageOf(isEmpty ? [] : jsonLinesOf(response)), next: from(page + 1, pages) };
  }

  async replay(locator: string, signal: AbortSignal): Promise<Replay> {
    const [file, range] = locator.split('#');
    const request = {
      url: `${this.sender.endpoint.dataUrl}/${file}`,
      headers: { range: `bytes=${range}`, 'accept-encoding': 'identity' },
      // A server that ignores the range would send a gigabyte.
      wantsBody: (status: number) => status === 206,
      signal,
    };
    const { status, body } = await this.sender.send('replay', request, troubleIn);
    if (status === 404 || status === 416)
      return { kind: 'unusable', reason: 'the archive lists it but does not have it' };
    if (status !== 206) throw new SluiceError(`Common Crawl answered HTTP ${status}, with no record`);
    for await (const record of readWarc(Readable.from([body]), PAGE_LIMITS.bytes)) {
      if (record.header('warc-truncated'))
        return { kind: 'unusable', reason: 'Common Crawl kept only its start' };
      if (record.isOverLimit) return { kind: 'unusable', reason: 'it is over the page limit' };
      const response = await responseIn(record);
      if (response.status !== 200)
        return { kind: 'unusable', reason: `the site answered the archive with HTTP ${response.status}` };
      const capturedAt = dateOfCapture(record.header('warc-date'));
      if (!capturedAt) return { kind: 'unusable', reason: 'it has no date' };
      return {
        kind: 'page',
        url: record.header('warc-target-uri') ?? '',
        capturedAt,
        contentType: response.header('content-type') ?? null,
        body: await response.body(PAGE_LIMITS.bytes),
      };
    }
    throw new SluiceError('Common Crawl answered with an empty range');
  }

  private async chooseCrawls({ from, to }: CaptureQuery, stop: AbortSignal): Promise<IndexPage> {
    if (!this.crawls || Date.now() - this.crawls.readAt > 3_600_000)
      this.crawls = {
        list: jsonLinesOf<Crawl[]>(await this.askIndex('collinfo.json', stop), true)[0]!,
        readAt: Date.now(),
      };
    const timeOf = (text?: string) => Date.parse(`${text?.replace(/Z$/, '')}Z`);
    const inRange = this.crawls.list.filter(
      (crawl) => !(timeOf(crawl.to) < +from || timeOf(crawl.from) > +to),
    );
    const crawls = inRange
      .map(({ id }) => id)
      .filter((id) => WARC_CRAWL.test(id))
      .reverse();
    const note =
      crawls.length < inRange.length
        ? 'Crawls from before 2013 are in the ARC format, and were left out'
        : crawls.length === 0
          ? 'No crawl covers those dates'
          : undefined;
    return { captures: [], note, next: crawls.length > 0 ? { crawls, page: 0 } : undefined };
  }

  private askIndex(route: string, signal: AbortSignal): Promise<HttpResponse> {
    return this.sender.send(
      'index',
      { url: `${this.sender.endpoint.indexUrl}/${route}`, signal },
      troubleInIndex,
    );
  }
}
