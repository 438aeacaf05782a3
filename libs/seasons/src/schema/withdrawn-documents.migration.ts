import { SqlMigration } from '@sluice/platform/database';

/** Lets a rebuild find a document whose address has since answered 404. */
export class WithdrawnDocumentsMigration extends SqlMigration {
  readonly name = 'WithdrawnDocuments1799100000002';

  protected readonly script = `
    ALTER TABLE document_addresses ADD withdrawn_hash text;
    UPDATE document_addresses SET withdrawn_hash = hash
    WHERE source_url_hash IS NULL AND hash IN (SELECT source_url_hash FROM documents);`;
}
