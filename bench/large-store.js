// A store of ten times the usual size: 1,500 outlets, 100,000 processed articles and a million links.
import { storeArticles } from '../test/news/articles/stored-articles.js';
import { generatedArticle, multiplyArticles, placeOutlets } from './processor-corpus.js';

export const LARGE = { outlets: 1500, articles: 100_000, links: 1_000_000 };
const SMALL_DATASET_ARTICLES = 10;

/** Fills the dataset Large, and Small with a few of its articles. */
export async function fillStore(sluice) {
  const { sql } = sluice;
  const originals = Array.from({ length: LARGE.outlets }, (_, seed) => generatedArticle(seed, LARGE.outlets));
  await storeArticles(sql, 'Small', originals.slice(0, SMALL_DATASET_ARTICLES));
  await storeArticles(sql, 'Large', originals.slice(SMALL_DATASET_ARTICLES));
  await placeOutlets(sql);
  await sluice.json(['process', '--until-idle']);
  await multiplyArticles(sql, LARGE.articles);
  await sql(`
    SET LOCAL session_replication_role = replica;
    WITH links AS (
      INSERT INTO candidate_links (url, url_key, source, fetch_host, status)
      SELECT 'http://' || path, path, host, host, (ARRAY['not_article', '404', 'paywalled'])[1 + n % 3]
      FROM generate_series(1, ${(LARGE.links - LARGE.articles) / LARGE.outlets}) n, sources,
        concat(host, '/news/local/a-page-that-gave-no-article-', n) path
      RETURNING id)
    INSERT INTO dataset_links (dataset_id, candidate_link_id)
    SELECT (SELECT id FROM datasets WHERE slug = 'Large'), id FROM links;
    INSERT INTO dataset_sources (dataset_id, source_id, is_discovered)
    SELECT datasets.id, sources.id, false FROM datasets, sources WHERE slug = 'Large';
    INSERT INTO dataset_hosts (dataset_id, host) SELECT datasets.id, host FROM datasets, sources WHERE slug = 'Large';
    INSERT INTO host_paces (host) SELECT host FROM sources`);
  // As the services would have done meanwhile, this folds the changes into the stored counts.
  await sluice.json(['dataset', 'list']);
  await sql('VACUUM ANALYZE');
}
