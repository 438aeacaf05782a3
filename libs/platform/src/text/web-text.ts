import { decodeBuffer, DecodeStream } from 'encoding-sniffer';

const sniffing = (contentType?: string | null) => ({
  transportLayerEncodingLabel: /charset\s{0,5}=\s{0,5}["']?([\w:.-]{1,40})/i.exec(contentType ?? '')?.[1],
  defaultEncoding: 'utf-8',
  // Browsers also honour a declaration that comes after the standard's first 1,024 bytes.
  maxBytes: 16 * 1024,
});

/** A page or feed as a browser reads it: by its byte-order mark, its Content-Type or its own declaration. */
export const decodeWebText = (bytes: Buffer, contentType?: string | null): string =>
  decodeBuffer(bytes, sniffing(contentType));

export const webTextDecoder = (contentType?: string): DecodeStream => new DecodeStream(sniffing(contentType));
