import { NEAR_DUPLICATE_SIMILARITY, similarity } from '@sluice/news/analysis';
import { moveCopies } from '@sluice/news/articles';
import type { Transaction } from '@sluice/platform/database';

export interface Fingerprinted {
  id: number;
  fingerprint: Uint8Array | null;
  bands: string[];
}

interface Candidate {
  id: number;
  duplicateOf: number | null;
  fingerprint: Uint8Array;
}

/** A band keeps only its first article, so each article is compared with 16 others at most, however many exist. */
function storedCandidates(tx: Transaction, articles: Fingerprinted[]): Promise<Candidate[]> {
  return tx.query<Candidate>(
    `SELECT a.id, a.duplicate_of AS "duplicateOf", f.fingerprint
     FROM article_fingerprints f JOIN articles a ON a.id = f.article_id
     WHERE f.fingerprint IS NOT NULL AND f.article_id = ANY (ARRAY(
       SELECT DISTINCT article_id FROM fingerprint_bands WHERE band = ANY($1)))`,
    [articles.flatMap(({ bands }) => bands)],
  );
}

async function storeFingerprints(tx: Transaction, articles: Fingerprinted[]): Promise<void> {
  await tx.query(
    `WITH fingerprints AS (
       INSERT INTO article_fingerprints SELECT * FROM unnest($1::bigint[], $2::bytea[])
       ON CONFLICT (article_id) DO UPDATE SET fingerprint = excluded.fingerprint)
     INSERT INTO fingerprint_bands SELECT * FROM unnest($3::bigint[], $4::bigint[]) ON CONFLICT DO NOTHING`,
    [
      articles.map(({ id }) => id),
      articles.map(({ fingerprint }) => fingerprint && Buffer.from(fingerprint)),
      articles.flatMap(({ bands }) => bands),
      articles.flatMap(({ id, bands }) => bands.map(() => id)),
    ],
  );
}

function originalOf({ id, fingerprint }: Fingerprinted, candidates: Iterable<Candidate>): number | null {
  if (!fingerprint) return null;
  const originals = [...candidates]
    .filter(
      (other) => other.id !== id && similarity(fingerprint, other.fingerprint) >= NEAR_DUPLICATE_SIMILARITY,
    )
    .map((other) => other.duplicateOf ?? other.id)
    .filter((original) => original !== id);
  return originals.length > 0 ? Math.min(...originals) : null;
}

/** Gives each article the original that it nearly repeats, or null. An original is never itself a duplicate. */
export async function findOriginals(
  tx: Transaction,
  articles: Fingerprinted[],
): Promise<Map<number, number | null>> {
  const candidates = new Map(
    (await storedCandidates(tx, articles)).map((candidate) => [candidate.id, candidate]),
  );
  for (const article of articles) {
    const { id, fingerprint } = article;
    const duplicateOf = originalOf(article, candidates.values());
    if (fingerprint) candidates.set(id, { id, fingerprint, duplicateOf });
    else candidates.delete(id);
    if (duplicateOf === null) continue;
    // Cleaned again, an original may prove to be a copy. Its own copies follow it.
    await moveCopies(tx, id, duplicateOf);
    for (const other of candidates.values()) if (other.duplicateOf === id) other.duplicateOf = duplicateOf;
  }
  await storeFingerprints(tx, articles);
  return new Map(articles.map(({ id }) => [id, candidates.get(id)?.duplicateOf ?? null]));
}
