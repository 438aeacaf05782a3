import type { Transaction } from '@sluice/platform/database';
import { type Address, addressIn, PAGE_SIZE } from '@sluice/seasons/espn';
import { hash } from 'node:crypto';

export interface NewDocument {
  own: Address;
  /** 0 unless it is a page of a collection. */
  page: number;
  seasonYear: number | null;
  bytes: Buffer;
}

export interface NewAnswer {
  asked: Address;
  /** Absent for a 404. */
  own?: Address;
  isFinishedGame: boolean;
}

/** Stores documents, and returns when each last changed, by its own hash. */
export async function storeDocuments(tx: Transaction, all: NewDocument[]): Promise<Map<string, Date>> {
  const documents = [
    ...new Map(all.map((document) => [`${document.own.hash} ${document.page}`, document])).values(),
  ];
  if (documents.length === 0) return new Map();
  const described = documents.map(({ own, page, seasonYear, bytes }) => ({
    source_url_hash: own.hash,
    page_size: page > 0 ? PAGE_SIZE : 0,
    page_index: page,
    uri: own.uri,
    sport: own.sport,
    season_year: seasonYear,
    document_type: own.documentType,
    content_hash: hash('sha1', bytes),
  }));
  // Bodies are parameters of their own, so that they are not escaped and parsed again.
  const stored = await tx.query<{ hash: string; changedAt: Date }>(
    `INSERT INTO documents (source_url_hash, page_size, page_index, uri, sport, season_year, document_type, content_hash, body)
     SELECT source_url_hash, page_size, page_index, uri, sport, season_year, document_type, content_hash, bodies.body
     FROM json_populate_recordset(NULL::documents, $1) WITH ORDINALITY described
     JOIN (VALUES ${documents.map((_, index) => `(${index + 1}, $${index + 2}::text)`).join(',')}) bodies (ordinality, body)
       USING (ordinality)
     ON CONFLICT (source_url_hash, page_size, page_index) DO UPDATE SET
       fetched_at = now(), content_hash = excluded.content_hash,
       season_year = coalesce(excluded.season_year, documents.season_year),
       body = CASE WHEN documents.content_hash = excluded.content_hash THEN documents.body ELSE excluded.body END,
       changed_at = CASE WHEN documents.content_hash = excluded.content_hash THEN documents.changed_at ELSE now() END
     RETURNING source_url_hash AS hash, changed_at AS "changedAt"`,
    [JSON.stringify(described), ...documents.map(({ bytes }) => bytes)],
  );
  return new Map(stored.map(({ hash, changedAt }) => [hash, changedAt]));
}

/** Drops the pages that a collection no longer has. */
export async function dropPagesAfter(tx: Transaction, { hash }: Address, lastPage: number): Promise<void> {
  await tx.query('DELETE FROM documents WHERE source_url_hash = $1 AND page_index > $2', [hash, lastPage]);
}

/** Marks addresses as answered. A game's parts are final if the game was already known to be over. */
export async function storeAnswers(tx: Transaction, answers: NewAnswer[]): Promise<void> {
  const rows = answers.flatMap(({ asked, own, isFinishedGame }) => {
    const isPartOfGame = asked.ids.event !== undefined && asked.documentType !== 'Event';
    const game = isPartOfGame ? addressIn(asked.sport, `/events/${asked.ids.event}`).hash : null;
    return [asked, ...(own ? [own] : [])].map(({ hash, uri }) => ({
      hash,
      uri,
      own: own?.hash,
      game,
      over: isFinishedGame,
    }));
  });
  if (rows.length === 0) return;
  await tx.query(
    `INSERT INTO document_addresses (hash, uri, source_url_hash, is_final)
     SELECT hash, uri, own, over OR coalesce((SELECT is_final FROM document_addresses WHERE hash = game), false)
     FROM json_to_recordset($1) AS given (hash text, uri text, own text, game text, over boolean)
     ON CONFLICT (hash) DO UPDATE SET source_url_hash = excluded.source_url_hash, is_final = excluded.is_final, fetched_at = now()`,
    [JSON.stringify([...new Map(rows.map((row) => [row.hash, row])).values()])],
  );
}
