import { gzipSync } from 'node:zlib';
import { jsonReply, type Reply } from '../faults/send-reply.js';
import { dateOf, isInRange, keyOf, type SimulatedCapture } from './captures.js';

/** A crawl for each quarter of a year. */
const crawlOf = ({ timestamp }: SimulatedCapture) =>
  `CC-MAIN-${timestamp.slice(0, 4)}-${String(13 * Math.ceil(Number(timestamp.slice(4, 6)) / 3)).padStart(2, '0')}`;

/** The captures that the Wayback Machine has as a 429 are cut short here. */
function recordOf({ url, timestamp, habit, reply }: SimulatedCapture): Buffer {
  const { status, contentType, body } = reply;
  const head = `HTTP/1.1 ${status} \r\ncontent-type: ${contentType}\r\nX-Crawler-Content-Encoding: gzip\r\n\r\n`;
  const block = Buffer.concat([
    Buffer.from(head),
    Buffer.from(body).subarray(0, habit === 'limited' ? 400 : undefined),
  ]);
  const fields = [
    'WARC/1.0\r\nWARC-Type: response',
    `WARC-Date: ${dateOf(timestamp).toJSON()}\r\nWARC-Target-URI: ${url}\r\nContent-Length: ${block.length}`,
    ...(habit === 'limited' ? ['WARC-Truncated: length'] : []),
  ];
  return gzipSync(
    Buffer.concat([Buffer.from(`${fields.join('\r\n')}\r\n\r\n`), block, Buffer.from('\r\n\r\n')]),
  );
}

export function crawlsReply(captures: SimulatedCapture[], origin: string): Reply {
  const ids = [...new Set(captures.map(crawlOf))].sort().reverse();
  const crawls = ids.map((id) => {
    const [year, week] = id.split('-').slice(2).map(Number) as [number, number];
    const edge = (quarter: number) => new Date(Date.UTC(year, 3 * quarter)).toISOString().slice(0, 19);
    return { id, from: edge(week / 13 - 1), to: edge(week / 13) };
  });
  const all = [
    ...crawls,
    { id: 'CC-MAIN-2009-2010', from: '2009-07-02T15:25:48', to: '2010-09-10T21:44:53' },
  ];
  return jsonReply(
    200,
    all.map((crawl) => ({ ...crawl, 'cdx-api': `${origin}/${crawl.id}-index` })),
  );
}

/** Each capture lies alone in a file, after as many bytes of padding as its number. */
export function crawlIndexReply(
  captures: SimulatedCapture[],
  crawl: string,
  query: URLSearchParams,
  pageSize: number,
): Reply {
  const prefix = keyOf(query.get('url') ?? '').replace(/\*$/, '');
  const found = captures
    .map((capture, offset) => ({ capture, offset }))
    .filter(
      ({ capture }) =>
        crawlOf(capture) === crawl && keyOf(capture.url).startsWith(prefix) && capture.status !== '-',
    );
  const pages = Math.ceil(found.length / pageSize);
  if (query.has('showNumPages')) return jsonReply(200, { pages, pageSize: 5, blocks: pages });
  const page = Number(query.get('page') ?? 0);
  if (page >= Math.max(1, pages)) return jsonReply(400, { message: `Page ${page} invalid` });
  const rows = found
    .slice(page * pageSize, (page + 1) * pageSize)
    .filter(
      ({ capture }) =>
        isInRange(capture, query) && (query.get('filter') !== '=status:200' || capture.status === '200'),
    )
    .map(({ capture, offset }) => {
      const { url, timestamp, mediaType: mime, status } = capture;
      const place = {
        filename: `crawl-data/${crawl}/${offset}.warc.gz`,
        offset: String(offset),
        length: String(recordOf(capture).length),
      };
      return `${JSON.stringify({ urlkey: keyOf(url), timestamp, url, mime, status, ...place })}\n`;
    });
  if (rows.length === 0) return jsonReply(404, { message: 'No Captures found' });
  return { status: 200, contentType: 'text/x-ndjson', body: rows.join('') };
}

export function rangeReply(captures: SimulatedCapture[], offset: number, range = ''): Reply {
  const capture = captures[offset];
  if (!capture) return jsonReply(404, { message: 'No such key' });
  const file = Buffer.concat([Buffer.alloc(offset), recordOf(capture)]);
  const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(range) ?? [];
  return {
    status: first ? 206 : 200,
    contentType: 'application/octet-stream',
    body: first ? file.subarray(+first, +last! + 1) : file,
  };
}
