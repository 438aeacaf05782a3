import { columnsOf, type Sql, storableJson, storableText, type Transaction } from '@sluice/platform/database';
import type { OutletEntry } from './outlet-list/outlet-list.js';
import { Outlet } from './outlet.entity.js';

/** What reading an outlet's pages needs to know of it. */
export type OutletRules = Pick<Outlet, (typeof RULES)[number]>;

const RULES = ['host', 'otherHosts', 'recipe', 'timeZone', 'state', 'wall', 'listingText'] as const;
const IN_ANOTHER_DATASET =
  'EXISTS (SELECT FROM dataset_sources WHERE source_id = known.id AND dataset_id <> $3)';

/** A list's value wins in an outlet that only its dataset has. In a shared one it only fills a gap. */
const merged = (column: string, empty = 'NULL') =>
  `${column} = coalesce(CASE WHEN ${IN_ANOTHER_DATASET} THEN nullif(known.${column}, ${empty}) END,
                        nullif(excluded.${column}, ${empty}), known.${column})`;

/** A list adds to what is known of an outlet. Its empty cells erase nothing. */
export async function saveOutletEntries(
  tx: Transaction,
  datasetId: number,
  sources: OutletEntry[],
): Promise<void> {
  // A host that was known only by its articles has no home page of anyone's choice.
  const keepsHome = `EXISTS (SELECT FROM dataset_sources WHERE source_id = known.id AND dataset_id <> $3 AND is_discovered)`;
  await tx.query(
    `INSERT INTO sources AS known (host, home_url, name, city, county, state, time_zone, details, gazetteer)
     SELECT * FROM json_to_recordset($1) AS listed (host text, "homeUrl" text, name text, city text, county text,
                                                    state text, "timeZone" text, details jsonb, gazetteer jsonb)
     ORDER BY host
     ON CONFLICT (host) DO UPDATE SET
       home_url = CASE WHEN ${keepsHome} THEN known.home_url ELSE excluded.home_url END,
       explored_at = CASE WHEN known.home_url = excluded.home_url OR ${keepsHome} THEN known.explored_at END,
       ${['name', 'city', 'county', 'state', 'time_zone'].map((column) => merged(column)).join(', ')},
       ${merged('gazetteer', `'[]'`)},
       details = CASE WHEN ${IN_ANOTHER_DATASET} THEN excluded.details || known.details ELSE known.details || excluded.details END,
       updated_at = now()
     WHERE known.host = ANY($2)`,
    [
      storableJson(sources),
      sources.filter((source) => source.isDiscovered).map(({ host }) => host),
      datasetId,
    ],
  );
}

export function findOutletById(sql: Sql, id: number): Promise<Outlet> {
  return sql.manager.findOneByOrFail(Outlet, { id });
}

export function findOutlet(sql: Sql, host: string): Promise<Outlet | null> {
  return sql.manager.findOneBy(Outlet, { host });
}

export async function rulesOfOutlets(sql: Sql, hosts: string[]): Promise<Map<string, OutletRules>> {
  const rows = await sql.query<OutletRules>(
    `SELECT ${columnsOf(Outlet, RULES)} FROM sources WHERE host = ANY($1)`,
    [[...new Set(hosts)]],
  );
  return new Map(rows.map((rules) => [rules.host, rules]));
}

export async function updateOutlet(
  sql: Sql,
  id: number,
  changes: Partial<Omit<Outlet, 'details'>>,
): Promise<void> {
  await sql.manager.update(Outlet, { id }, changes);
}

/** Changes what is known of an outlet's listing texts, under a lock, and returns it as it was and as it is. */
export async function changeListingText(
  tx: Transaction,
  host: string,
  change: (known: Pick<Outlet, 'wall' | 'listingText'>) => Pick<Outlet, 'wall' | 'listingText'>,
) {
  const [before] = await tx.query<Pick<Outlet, 'wall' | 'listingText'>>(
    'SELECT wall, listing_text AS "listingText" FROM sources WHERE host = $1 FOR NO KEY UPDATE',
    [host],
  );
  const after = change(before!);
  await tx.query('UPDATE sources SET wall = $2, listing_text = $3 WHERE host = $1', [
    host,
    after.wall && storableText(after.wall),
    storableJson(after.listingText),
  ]);
  return { before: before!, after };
}

export async function adoptHosts(sql: Sql, source: string, hosts: string[]): Promise<void> {
  await sql.query(
    `UPDATE sources SET other_hosts = ARRAY(SELECT DISTINCT unnest(other_hosts || $2::text[]))
     WHERE host = $1 AND NOT other_hosts @> $2`,
    [source, hosts],
  );
}

export type DiscoveryResult = Pick<
  Outlet,
  'discoveryCause' | 'discoveryError' | 'listedFrom' | 'listedUntil' | 'movedTo' | 'blockedListings'
>;

export async function recordDiscovery(sql: Sql, id: number, result: DiscoveryResult): Promise<void> {
  const { discoveryCause, discoveryError, listedFrom, listedUntil, movedTo, blockedListings } = result;
  await sql.query(
    `UPDATE sources SET last_discovered_at = now(), discovery_cause = $2, discovery_error = $3,
       discovery_failing_since = CASE WHEN $2::text IS NOT NULL THEN coalesce(discovery_failing_since, now()) END,
       listed_from = least(listed_from, $4), listed_until = greatest(listed_until, $5),
       moved_to = $6, moved_at = CASE WHEN $6::text IS NOT NULL THEN coalesce(moved_at, now()) END, blocked_listings = $7
     WHERE id = $1`,
    [
      id,
      discoveryCause,
      discoveryError && storableText(discoveryError),
      listedFrom,
      listedUntil,
      movedTo,
      storableJson(blockedListings),
    ],
  );
}

/** Deletes those of the outlets that no dataset lists and that own no link. */
export async function deleteUnusedOutlets(tx: Transaction, hosts: string[]): Promise<string[]> {
  const deleted = await tx.query<Pick<Outlet, 'host'>>(
    `DELETE FROM sources WHERE host = ANY($1) AND NOT EXISTS (SELECT FROM dataset_sources WHERE source_id = sources.id)
       AND NOT EXISTS (SELECT FROM candidate_links WHERE source = sources.host) RETURNING host`,
    [hosts],
  );
  return deleted.map(({ host }) => host);
}

const MAX_FRUITLESS_RENDERINGS = 3;

/** Many outlets have pages with scripts and no text, such as videos. A few tries show whether rendering helps. */
export async function isWorthRendering(sql: Sql, host: string): Promise<boolean> {
  const rows = await sql.query(
    'SELECT FROM sources WHERE host = $1 AND (needs_browser OR fruitless_renderings < $2)',
    [host, MAX_FRUITLESS_RENDERINGS],
  );
  return rows.length > 0;
}

export async function noteRendering(sql: Sql, host: string, hasHelped: boolean): Promise<void> {
  await sql.query(
    `UPDATE sources SET needs_browser = needs_browser OR $2, fruitless_renderings = CASE WHEN $2 THEN 0 ELSE fruitless_renderings + 1 END
     WHERE host = $1 AND NOT (needs_browser AND $2 AND fruitless_renderings = 0)`,
    [host, hasHelped],
  );
}
