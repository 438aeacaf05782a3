import { noteHostsOfLinks } from '@sluice/news/datasets';
import { normalizeUrl, siteHost, urlKey } from '@sluice/news/links';
import type { Transaction } from '@sluice/platform/database';
import { registerHosts } from '@sluice/platform/pacing';
import type { DueLink } from './link-queue.js';

/**
 * A redirect puts the link in its target host's queue, so the next hop keeps that host's pace and robots.txt.
 * If another link already stands for the target, this one becomes its duplicate and the page is fetched once.
 */
export async function storeRedirect(tx: Transaction, link: DueLink, target: string): Promise<void> {
  const key = urlKey(normalizeUrl(target)!);
  const [original] = await tx.query<{ id: number; url: string }>(
    `SELECT id, url FROM candidate_links
     WHERE (url_key = $2 OR redirect_key = $2) AND id <> $1 AND duplicate_of IS NULL LIMIT 1`,
    [link.id, key],
  );
  if (original) {
    await tx.query(
      `WITH marked AS (
         UPDATE candidate_links SET status = 'not_article', reason = $3, duplicate_of = $2, due_at = NULL, fetched_at = now()
         WHERE id = $1 AND status <> 'extracted')
       INSERT INTO dataset_links (dataset_id, candidate_link_id, correlation_id)
       SELECT dataset_id, $2, correlation_id FROM dataset_links WHERE candidate_link_id = $1 ON CONFLICT DO NOTHING`,
      [link.id, original.id, `duplicate: redirects to ${original.url}`],
    );
    return noteHostsOfLinks(tx, [original.id]);
  }
  await registerHosts(tx, [siteHost(target)]);
  await tx.query(
    `UPDATE candidate_links SET redirect_url = $2, redirect_key = $3, fetch_host = $4, redirects = $5, fetched_at = now()
     WHERE id = $1 AND status <> 'extracted'`,
    [link.id, target, key, siteHost(target), link.redirects + 1],
  );
  await noteHostsOfLinks(tx, [link.id]);
}
