import { isBoilerplate, learnParagraphs, type Sighting, type SiteArticle } from '@sluice/news/analysis';
import type { Transaction } from '@sluice/platform/database';

export interface SurveyedArticle extends SiteArticle {
  source: string;
  title: string;
}

type SightingsBySite = Map<string, Map<string, Sighting>>;

async function loadSightings(tx: Transaction, articles: SurveyedArticle[]): Promise<SightingsBySite> {
  const keys = articles.flatMap(({ source, paragraphs }) => paragraphs.map(({ hash }) => ({ source, hash })));
  const rows = await tx.query<Sighting & { source: string; hash: string }>(
    `SELECT k.source, k.hash::text, p.stories, to_json(p.article_ids) AS "articleIds"
     FROM unnest($1::text[], $2::bigint[]) k (source, hash),
       LATERAL (SELECT * FROM site_paragraphs WHERE source = k.source AND hash = k.hash LIMIT 1) p`,
    [keys.map(({ source }) => source), keys.map(({ hash }) => hash)],
  );
  const sites: SightingsBySite = new Map(articles.map(({ source }) => [source, new Map()]));
  for (const { source, hash, ...sighting } of rows) sites.get(source)!.set(hash, sighting);
  return sites;
}

async function loadTitles(tx: Transaction, articles: SurveyedArticle[], sites: SightingsBySite) {
  const ids = [...sites.values()].flatMap((sightings) =>
    [...sightings.values()].flatMap(({ articleIds }) => articleIds),
  );
  const earlier = await tx.query<{ id: number; title: string }>(
    'SELECT id, title FROM articles WHERE id = ANY($1)',
    [[...new Set(ids)]],
  );
  return new Map([...earlier, ...articles].map(({ id, title }) => [id, title]));
}

/**
 * Counts a batch into what is known of its sites. Gives each article's boilerplate, and the earlier articles
 * that were cleaned before their boilerplate was known.
 */
export async function learnBoilerplate(
  tx: Transaction,
  articles: SurveyedArticle[],
): Promise<{ boilerplate: Set<string>[]; toCleanAgain: number[] }> {
  const sites = await loadSightings(tx, articles);
  const titles = await loadTitles(tx, articles, sites);
  const changedRows = new Map<string, object>();
  const toCleanAgain = new Set<number>();
  for (const article of articles) {
    const { source, title } = article;
    const sightings = sites.get(source)!;
    const learned = learnParagraphs(article, sightings, (id) => title !== '' && titles.get(id) === title);
    for (const hash of learned.changed)
      changedRows.set(`${source} ${hash}`, { source, hash, ...sightings.get(hash) });
    for (const id of learned.toCleanAgain) toCleanAgain.add(id);
  }
  await tx.query(
    `INSERT INTO site_paragraphs (source, hash, stories, article_ids)
     SELECT * FROM json_to_recordset($1) r (source text, hash bigint, stories integer, "articleIds" bigint[])
     ON CONFLICT (source, hash) DO UPDATE SET stories = excluded.stories, article_ids = excluded.article_ids`,
    [JSON.stringify([...changedRows.values()])],
  );
  return {
    boilerplate: articles.map(
      ({ source, paragraphs }) =>
        new Set(
          paragraphs.map(({ hash }) => hash).filter((hash) => isBoilerplate(sites.get(source)!.get(hash))),
        ),
    ),
    toCleanAgain: [...toCleanAgain].filter((id) => !articles.some((article) => article.id === id)),
  };
}
