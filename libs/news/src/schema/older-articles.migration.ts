import { SqlMigration } from '@sluice/platform/database';

/** Gives older articles their `opening_hash`, and has those cleaned again that lack an origin, authors and places. */
export class OlderArticlesMigration extends SqlMigration {
  readonly name = 'OlderArticles1800000060451';

  protected readonly script = `
    UPDATE articles SET opening_hash = hashtext(left(coalesce(original_text, text), 300)) WHERE opening_hash IS NULL;
    INSERT INTO article_tasks (article_id, step, dataset)
    SELECT a.id, 'cleaning', coalesce((SELECT min(slug) FROM dataset_links JOIN datasets d ON d.id = dataset_id
                                       WHERE candidate_link_id = a.candidate_link_id), '')
    FROM articles a WHERE status = 'cleaned' AND model_originality IS NULL ON CONFLICT DO NOTHING;`;
}
