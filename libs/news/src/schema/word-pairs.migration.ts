import { SqlMigration } from '@sluice/platform/database';

const PROBES = Array.from(
  { length: 12 },
  (_, index) => `(get_bit(pairs, probes[${index + 1}] % (8 * length(pairs))) = 1) IS NOT FALSE`,
);

/** Two digests that cleaning makes of a text, so that fewer texts are unpacked. A row without them is read in full. */
export class WordPairsMigration extends SqlMigration {
  readonly name = 'WordPairs1799500000015';

  protected readonly script = `
    ALTER TABLE articles ADD COLUMN opening_hash integer;
    ALTER TABLE article_search ADD COLUMN pairs bytea;
    ALTER TABLE article_search ALTER COLUMN pairs SET STORAGE MAIN;

    -- The index finds the articles with the words, their pairs rule out most, and only the rest are unpacked.
    CREATE FUNCTION articles_with_phrase(all_words tsquery, probes integer[], query tsquery) RETURNS SETOF bigint
      LANGUAGE sql STABLE SET enable_seqscan = off SET work_mem = '32MB'
      AS $$ SELECT article_id FROM article_search
            WHERE words @@ all_words AND CASE WHEN ${PROBES.join(' AND ')} THEN query IS NULL OR words @@ query END $$;`;
}
