import { gzipSync } from 'node:zlib';

/** One WARC record, written without the library that Sluice reads it with. */
export function record(type, url, block = '', fields = {}, version = '1.0') {
  const content = Buffer.from(block);
  const all = {
    'WARC-Type': type,
    'WARC-Target-URI': url,
    'WARC-Date': '2021-06-01T12:00:00Z',
    ...fields,
    'Content-Length': content.length,
  };
  const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.concat([
    Buffer.from(`WARC/${version}\r\n${head.join('')}\r\n`),
    content,
    Buffer.from('\r\n\r\n'),
  ]);
}

export function http(body, headers = {}, status = '200 OK') {
  const lines = Object.entries({ 'Content-Type': 'text/html; charset=utf-8', ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return Buffer.concat([Buffer.from(`HTTP/1.1 ${status}\r\n${lines.join('')}\r\n`), Buffer.from(body)]);
}

export const chunked = (bytes) =>
  Buffer.concat([
    ...[bytes.subarray(0, 20), bytes.subarray(20)].flatMap((part) => [
      Buffer.from(`${part.length.toString(16)}\r\n`),
      part,
      Buffer.from('\r\n'),
    ]),
    Buffer.from('0\r\n\r\n'),
  ]);

export const gzipEach = (records) => records.map((bytes) => gzipSync(bytes));

/** A story with no date on it. */
export const story = (name) =>
  `<!doctype html><html><head><title>Council weighs ${name}</title></head><body><article><h1>Council weighs ${name}</h1>` +
  [1, 2, 3, 4]
    .map(
      (part) =>
        `<p>In part ${part} of the meeting, the café’s owner told the council that the ${name} plan would cost the town more than it had set aside, and asked for another hearing.</p>`,
    )
    .join('') +
  '</article></body></html>';

/** A zstd frame of one block that is stored as it is. */
export function zstdFrame(bytes) {
  const head = Buffer.from('28b52ffd0050000000', 'hex');
  head.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([head, bytes]);
}
