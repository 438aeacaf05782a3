import { decodeWebText } from '@sluice/platform/text';
import { gunzipSync, gzipSync } from 'node:zlib';

/** A response's bytes as `articles.html` keeps them. Higher levels take twice the time to save a tenth. */
export function packPage(body: Buffer): Buffer {
  return gzipSync(body, { level: 3 });
}

/** The page again, from `articles.html` and `articles.content_type`. */
export function unpackPage(html: Uint8Array, contentType: string | null): string {
  return decodeWebText(gunzipSync(html), contentType);
}
