import type { Sql } from '@sluice/platform/database';
import { StoredListing } from './crawling.entity.js';

export function findListing(sql: Sql, sourceId: number, url: string): Promise<StoredListing | null> {
  return sql.manager.findOneBy(StoredListing, { sourceId, url });
}

export async function saveListing(sql: Sql, listing: StoredListing): Promise<void> {
  await sql.query(
    `INSERT INTO source_listings (source_id, url, etag, last_modified, content, checked_at) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (source_id, url) DO UPDATE SET etag = $3, last_modified = $4, content = $5, checked_at = $6`,
    [listing.sourceId, listing.url, listing.etag, listing.lastModified, listing.content, listing.checkedAt],
  );
}

export async function markListingChecked(sql: Sql, sourceId: number, url: string, at: Date): Promise<void> {
  await sql.query('UPDATE source_listings SET checked_at = $3 WHERE source_id = $1 AND url = $2', [
    sourceId,
    url,
    at,
  ]);
}

/** Sites rename their sitemaps, and the old ones would stay for ever. */
export async function forgetUnusedListings(sql: Sql, sourceId: number): Promise<void> {
  await sql.query(
    `DELETE FROM source_listings WHERE source_id = $1 AND checked_at < now() - interval '90 days'`,
    [sourceId],
  );
}
