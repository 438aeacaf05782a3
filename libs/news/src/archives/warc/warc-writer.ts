import { VERSION } from '@sluice/platform/package-info';
import { gzipSync } from 'node:zlib';
import { WARCRecord, WARCSerializer } from 'warcio';

export interface KeptPage {
  url: string;
  /** When the page was fetched, or captured by the archive that it came from. */
  capturedAt: Date;
  contentType: string | null;
  body: Buffer;
}

const serialize = async (record: WARCRecord) => gzipSync(await WARCSerializer.serialize(record));

/**
 * A WARC 1.1 file, gzipped record by record. Sluice keeps a page's bytes and its Content-Type, and no status line
 * or other header. So each page is a `resource` record, the format's own way to store content without a response.
 */
export async function* writeWarc(pages: AsyncIterable<KeptPage>): AsyncGenerator<Buffer> {
  const warcVersion = 'WARC/1.1';
  const info = { software: `Sluice ${VERSION}`, format: 'WARC File Format 1.1' };
  yield await serialize(
    WARCRecord.createWARCInfo(
      { warcVersion, warcHeaders: { 'Content-Type': 'application/warc-fields' } },
      info,
    ),
  );
  for await (const { url, capturedAt, contentType, body } of pages) {
    const warcHeaders = {
      'Content-Type': contentType?.replace(/[^\x20-\x7e]/g, ' ') || 'application/octet-stream',
    };
    yield await serialize(
      WARCRecord.create({ type: 'resource', url, date: capturedAt.toISOString(), warcVersion, warcHeaders }, [
        body,
      ]),
    );
  }
}
