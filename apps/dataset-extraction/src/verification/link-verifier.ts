import { Injectable } from '@nestjs/common';
import { NewsEvents } from '@sluice/contracts';
import { classifyUrl, isWorthFetching } from '@sluice/news/links';
import { Database, storableJson, type Transaction } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';
import { linksVerified } from '../metrics.js';

const BATCH_SIZE = 2000;

export interface Verified {
  articles: number;
  others: number;
}

function judge({ id, url }: { id: number; url: string }) {
  if (!URL.canParse(url)) return { id, status: 'not_article', reason: 'not a URL' };
  const verdict = classifyUrl(url);
  return { id, status: isWorthFetching(verdict) ? 'article' : 'not_article', reason: verdict.reason };
}

/** Moves links from `discovered` to `article` or `not_article` by their URL, with no request. */
@Injectable()
export class LinkVerifier {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Verifies one batch, of one dataset or of any. */
  async verifyBatch(datasetId?: number): Promise<Verified> {
    const verdicts = await this.database.transaction(async (tx) => {
      // It waits for rows that another worker holds, so a job never ends while its links are being verified.
      const links = await tx.query<{ id: number; url: string }>(
        `SELECT id, url FROM candidate_links WHERE status = 'discovered'
           AND ($1::int IS NULL OR (SELECT true FROM dataset_links WHERE dataset_id = $1 AND candidate_link_id = id))
         ORDER BY id LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE`,
        [datasetId],
      );
      const judged = links.map(judge);
      if (judged.length > 0) await this.store(tx, judged);
      return judged;
    });
    const articles = verdicts.filter(({ status }) => status === 'article').length;
    linksVerified.inc({ status: 'article' }, articles);
    linksVerified.inc({ status: 'not_article' }, verdicts.length - articles);
    return { articles, others: verdicts.length - articles };
  }

  private async store(tx: Transaction, verdicts: ReturnType<typeof judge>[]): Promise<void> {
    const ids = verdicts.map(({ id }) => id);
    await tx.query(
      `UPDATE candidate_links link
       SET status = verdict.status, reason = verdict.reason, due_at = CASE WHEN verdict.status = 'article' THEN now() END
       FROM json_to_recordset($1) AS verdict (id bigint, status text, reason text)
       WHERE link.id = verdict.id AND link.id = ANY($2)`,
      [storableJson(verdicts), ids],
    );
    const runs = await tx.query<{ dataset: string; correlationId: string }>(
      `SELECT DISTINCT ON (slug) slug AS dataset, correlation_id AS "correlationId"
       FROM dataset_links JOIN datasets ON id = dataset_id WHERE candidate_link_id = ANY($1)`,
      [ids],
    );
    await this.outbox.publish(
      tx,
      runs.map(({ dataset, correlationId }) =>
        message(NewsEvents.extractionRequested, { dataset }, { correlationId }),
      ),
    );
  }
}
