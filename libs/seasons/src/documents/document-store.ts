import { type DocumentCreated, type DocumentMessage, MAX_INLINE_DOCUMENT_BYTES } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { ConflictError } from '@sluice/platform/errors';
import { mergePages } from '@sluice/seasons/espn';

export interface StoredDocument {
  sourceUrlHash: string;
  /** JSON text. A collection's pages are merged into one. */
  body: string;
  changedAt: Date;
}

/** The stored documents for some addresses, by the hash asked for. Aliases are followed. */
export async function readDocuments(
  sql: Sql,
  hashes: readonly string[],
): Promise<Map<string, StoredDocument>> {
  if (hashes.length === 0) return new Map();
  const pages = await sql.query<StoredDocument & { hash: string }>(
    `SELECT hash, source_url_hash AS "sourceUrlHash", body, changed_at AS "changedAt"
     FROM document_addresses, LATERAL (
       SELECT body, changed_at, page_index FROM documents
       WHERE documents.source_url_hash = document_addresses.source_url_hash ORDER BY page_index) pages
     WHERE hash = ANY($1) ORDER BY page_index`,
    [hashes],
  );
  const pagesByHash = new Map<string, StoredDocument[]>();
  for (const page of pages) pagesByHash.set(page.hash, [...(pagesByHash.get(page.hash) ?? []), page]);
  return new Map(
    [...pagesByHash].map(([hash, own]) => [
      hash,
      {
        sourceUrlHash: own[0]!.sourceUrlHash,
        body: mergePages(own.map(({ body }) => body)),
        changedAt: new Date(Math.max(...own.map(({ changedAt }) => changedAt.getTime()))),
      },
    ]),
  );
}

/** The bodies of a collection's stored pages, from `first` to `last`. */
export async function readPages(sql: Sql, hash: string, first: number, last: number): Promise<string[]> {
  const pages = await sql.query<{ body: string }>(
    'SELECT body FROM documents WHERE source_url_hash = $1 AND page_index BETWEEN $2 AND $3 ORDER BY page_index',
    [hash, first, last],
  );
  return pages.map(({ body }) => body);
}

export function documentCreated(
  request: DocumentMessage,
  { sourceUrlHash, body }: StoredDocument,
): DocumentCreated {
  const fits =
    body.length <= MAX_INLINE_DOCUMENT_BYTES && Buffer.byteLength(body) <= MAX_INLINE_DOCUMENT_BYTES;
  return { ...request, sourceUrlHash, documentJson: fits ? body : null };
}

/** The ESPN origin that the stored documents came from, once there are any. */
export async function storedOrigin(sql: Sql): Promise<string | undefined> {
  return (await sql.query<{ origin: string }>('SELECT origin FROM espn_origin'))[0]?.origin;
}

/** Keeps simulated and real documents out of one store. */
export async function assertOrigin(sql: Sql, origin: string): Promise<void> {
  const stored = await storedOrigin(sql);
  if (stored === undefined || stored === origin) return;
  throw new ConflictError(
    `This store holds documents from the ESPN origin ${stored}, and refuses ${origin}. ` +
      `Set ESPN_BASE_URL=${stored}, or use another SLUICE_DATA_DIR or DATABASE_URL.`,
  );
}
