import { DATASET_SLUG, InvalidInputError } from '@sluice/contracts';
import { siteHost } from '@sluice/news/links';
import { type Database, storableJson, type Transaction } from '@sluice/platform/database';
import type { Outbox } from '@sluice/platform/messaging';
import { registerHosts } from '@sluice/platform/pacing';
import { randomUUID } from 'node:crypto';
import { type Dataset } from './dataset.entity.js';
import { nextDiscoveryAfter } from './dataset-settings.js';
import { findDataset } from './find-dataset.js';
import { addLinks, LINKS_PER_TRANSACTION } from './link-intake.js';
import type { ListedSource, SkippedRow, SourceList } from './source-list/source-list.js';

const SOURCES_PER_TRANSACTION = 200;

export interface ImportReport {
  dataset: string;
  isNew: boolean;
  sources: number;
  sourcesAdded: number;
  links: number;
  linksAdded: number;
  skipped: SkippedRow[];
}

export function checkSlug(slug: string): void {
  if (DATASET_SLUG.test(slug)) return;
  throw InvalidInputError.of(
    'slug',
    'must be 1 to 63 letters, digits, "-" or "_", and start with a letter or digit',
  );
}

async function ensureDataset(tx: Transaction, slug: string): Promise<{ dataset: Dataset; isNew: boolean }> {
  const created = await tx.query(
    'INSERT INTO datasets (slug) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id',
    [slug],
  );
  const dataset = await findDataset(tx, slug);
  if (created.length > 0) {
    const next = nextDiscoveryAfter(dataset.cron, new Date());
    await tx.query('UPDATE datasets SET next_discovery_at = $2 WHERE id = $1', [dataset.id, next]);
  }
  return { dataset, isNew: created.length > 0 };
}

/** A list adds to what is known of a source. Its empty cells erase nothing. */
async function addSources(tx: Transaction, dataset: Dataset, sources: ListedSource[]): Promise<number> {
  const hosts = sources.map(({ host }) => host);
  const discovered = sources.filter((source) => source.isDiscovered).map(({ host }) => host);
  await registerHosts(tx, hosts);
  await tx.query(
    `INSERT INTO sources AS known (host, home_url, name, city, county, state, details, gazetteer)
     SELECT * FROM json_to_recordset($1) AS listed
       (host text, "homeUrl" text, name text, city text, county text, state text, details jsonb, gazetteer jsonb)
     ORDER BY host
     ON CONFLICT (host) DO UPDATE SET
       home_url = excluded.home_url, explored_at = CASE WHEN known.home_url = excluded.home_url THEN known.explored_at END,
       name = coalesce(excluded.name, known.name), city = coalesce(excluded.city, known.city),
       county = coalesce(excluded.county, known.county), state = coalesce(excluded.state, known.state),
       details = known.details || excluded.details,
       gazetteer = coalesce(nullif(excluded.gazetteer, '[]'), known.gazetteer), updated_at = now()
     WHERE known.host = ANY($2)`,
    [storableJson(sources), discovered],
  );
  const added = await tx.query(
    `INSERT INTO dataset_sources AS known (dataset_id, source_id, is_discovered)
     SELECT $1, id, host = ANY($3) FROM sources WHERE host = ANY($2)
     ON CONFLICT (dataset_id, source_id) DO UPDATE SET is_discovered = true
     WHERE excluded.is_discovered AND NOT known.is_discovered RETURNING source_id`,
    [dataset.id, hosts, discovered],
  );
  return added.length;
}

/** Creates the dataset if need be, and adds the list to it. Run again, it adds only what is missing. */
export async function importList(
  database: Database,
  outbox: Outbox,
  slug: string,
  list: SourceList,
): Promise<ImportReport> {
  checkSlug(slug);
  const { sources, articleUrls, skipped } = list;
  const { dataset, isNew } = await database.transaction((tx) => ensureDataset(tx, slug));
  const correlationId = randomUUID();
  let [sourcesAdded, linksAdded] = [0, 0];
  for (let at = 0; at < sources.length; at += SOURCES_PER_TRANSACTION) {
    const some = sources.slice(at, at + SOURCES_PER_TRANSACTION);
    sourcesAdded += await database.transaction((tx) => addSources(tx, dataset, some));
  }
  for (let at = 0; at < articleUrls.length; at += LINKS_PER_TRANSACTION) {
    const links = articleUrls
      .slice(at, at + LINKS_PER_TRANSACTION)
      .map((url) => ({ url, source: siteHost(url) }));
    linksAdded += await database.transaction((tx) => addLinks(tx, outbox, dataset, links, correlationId));
  }
  return {
    dataset: dataset.slug,
    isNew,
    sources: sources.length,
    sourcesAdded,
    links: articleUrls.length,
    linksAdded,
    skipped,
  };
}
