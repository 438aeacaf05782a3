import type { Sql } from '@sluice/platform/database';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import type { Listing } from './listing.js';

export interface StoredListing {
  etag: string | null;
  lastModified: string | null;
  content: Buffer;
  checkedAt: Date;
}

export function packListing(listing: Listing): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(listing));
}

export function unpackListing(content: Buffer): Listing {
  const listing = JSON.parse(gunzipSync(content).toString()) as Listing;
  for (const link of [listing.links, listing.sitemaps].flat())
    link.publishedAt &&= new Date(link.publishedAt);
  return listing;
}

/** What one source's feeds, sitemaps and home page held when they were last read. */
export class ListingStore {
  constructor(
    private readonly sql: Sql,
    private readonly sourceId: number,
  ) {}

  async find(url: string): Promise<StoredListing | undefined> {
    const [stored] = await this.sql.query<StoredListing>(
      `SELECT etag, last_modified AS "lastModified", content, checked_at AS "checkedAt"
       FROM source_listings WHERE source_id = $1 AND url = $2`,
      [this.sourceId, url],
    );
    return stored;
  }

  async save(url: string, { etag, lastModified, content }: Omit<StoredListing, 'checkedAt'>): Promise<void> {
    await this.sql.query(
      `INSERT INTO source_listings (source_id, url, etag, last_modified, content) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (source_id, url) DO UPDATE SET etag = $3, last_modified = $4, content = $5, checked_at = now()`,
      [this.sourceId, url, etag, lastModified, content],
    );
  }

  async markChecked(url: string): Promise<void> {
    await this.sql.query('UPDATE source_listings SET checked_at = now() WHERE source_id = $1 AND url = $2', [
      this.sourceId,
      url,
    ]);
  }

  /** Sites rename their sitemaps, and the old ones would stay for ever. */
  async forgetUnused(): Promise<void> {
    await this.sql.query(
      `DELETE FROM source_listings WHERE source_id = $1 AND checked_at < now() - interval '90 days'`,
      [this.sourceId],
    );
  }
}
