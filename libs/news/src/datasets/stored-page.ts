import { decodeWebText } from '@sluice/platform/text';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';

const gzipInBackground = promisify(gzip);

/** A response's bytes as `articles.html` keeps them. Higher levels take twice the time to save a tenth. */
export function packPage(body: Buffer): Promise<Buffer> {
  // One chunk usually takes the whole result, with little to spare.
  return gzipInBackground(body, { level: 3, chunkSize: 1024 + (body.length >> 2) });
}

/** The page again, from `articles.html` and `articles.content_type`. */
export function unpackPage(html: Uint8Array, contentType: string | null): string {
  return decodeWebText(gunzipSync(html), contentType);
}
