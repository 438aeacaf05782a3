import type { Transaction } from '@sluice/platform/database';

export interface Fingerprinted {
  id: number;
  fingerprint: Uint8Array | null;
  bands: string[];
}

/** A band keeps only its first article, so each article leads to 16 others at most, however many exist. */
export async function likelyCopies(tx: Transaction, articles: Fingerprinted[]): Promise<number[]> {
  const rows = await tx.query<{ id: number }>(
    'SELECT DISTINCT article_id AS id FROM fingerprint_bands WHERE band = ANY($1)',
    [articles.flatMap(({ bands }) => bands)],
  );
  return rows.map(({ id }) => id);
}

export async function fingerprintsOf(tx: Transaction, ids: number[]) {
  const rows = await tx.query<Omit<Fingerprinted, 'bands'>>(
    'SELECT article_id AS id, fingerprint FROM article_fingerprints WHERE article_id = ANY($1)',
    [ids],
  );
  return new Map(rows.map(({ id, fingerprint }) => [id, fingerprint]));
}

/** A band whose article was deleted goes to the next one that has it. */
export async function storeFingerprints(tx: Transaction, articles: Fingerprinted[]): Promise<void> {
  await tx.query(
    `WITH fingerprints AS (
       INSERT INTO article_fingerprints SELECT * FROM unnest($1::bigint[], $2::bytea[])
       ON CONFLICT (article_id) DO UPDATE SET fingerprint = excluded.fingerprint)
     INSERT INTO fingerprint_bands AS held SELECT band, min(id) FROM unnest($3::bigint[], $4::bigint[]) given (band, id) GROUP BY band
     ON CONFLICT (band) DO UPDATE SET article_id = excluded.article_id WHERE (SELECT id FROM articles WHERE id = held.article_id) IS NULL`,
    [
      articles.map(({ id }) => id),
      articles.map(({ fingerprint }) => fingerprint && Buffer.from(fingerprint)),
      articles.flatMap(({ bands }) => bands),
      articles.flatMap(({ id, bands }) => bands.map(() => id)),
    ],
  );
}
