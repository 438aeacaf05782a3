import { SqlMigration } from '@sluice/platform/database';

const dropTriggers = (table: string) =>
  ['counts_rows', 'counts_changes', 'counts_afresh']
    .map((name) => `DROP TRIGGER ${name} ON ${table};`)
    .join(' ');

/** Links are counted when the counts are read. */
export class DropLinkCountsMigration extends SqlMigration {
  readonly name = 'DropLinkCounts1800000060351';

  protected readonly script = `
    ${['candidate_links', 'articles', 'dataset_links'].map(dropTriggers).join('\n')}
    DROP FUNCTION recount_links_on_truncate, recount_links, note_link_change, note_article_change, note_member_change;
    DROP VIEW current_link_counts, link_count_changes, link_states;
    DROP TABLE link_counts, link_changes, member_changes;`;
}
