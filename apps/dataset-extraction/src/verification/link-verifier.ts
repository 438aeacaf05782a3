import { Injectable } from '@nestjs/common';
import {
  claimUnverifiedLinks,
  judgeAddress,
  type LinkScope,
  saveVerdicts,
  wakeExtraction,
} from '@sluice/news/links';
import { rulesOfOutlets } from '@sluice/news/outlets';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { WorkLoop } from '@sluice/platform/work';
import { linksVerified } from '../metrics.js';

const BATCH_SIZE = 2000;
const IDLE_POLL_MS = 5000;

export interface Verified {
  articles: number;
  others: number;
}

/** Moves links from `discovered` to `article` or `not_article` by their URL, with no request. */
@Injectable()
export class LinkVerifier {
  /** The service's loop. */
  readonly loop = new WorkLoop('Verification', async () => {
    const { articles, others } = await this.verifyBatch();
    return articles + others > 0 ? 0 : IDLE_POLL_MS;
  });

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Verifies one batch, of one dataset or of any. */
  async verifyBatch(datasetId?: number, source?: string): Promise<Verified> {
    const scope: LinkScope | undefined = datasetId === undefined ? undefined : { datasetId, source };
    const verdicts = await this.database.transaction(async (tx) => {
      const links = await claimUnverifiedLinks(tx, BATCH_SIZE, scope);
      if (links.length === 0) return [];
      const rules = await rulesOfOutlets(
        tx,
        links.map((link) => link.source),
      );
      const judged = links.map(({ id, url, source }) => {
        const { cause, reason } = judgeAddress(url, rules.get(source)!.recipe);
        return { id, cause, reason, status: cause ? ('not_article' as const) : ('article' as const) };
      });
      await saveVerdicts(tx, judged);
      await wakeExtraction(
        tx,
        this.outbox,
        links.map(({ id }) => id),
      );
      return judged;
    });
    const articles = verdicts.filter(({ status }) => status === 'article').length;
    linksVerified.inc({ status: 'article' }, articles);
    linksVerified.inc({ status: 'not_article' }, verdicts.length - articles);
    return { articles, others: verdicts.length - articles };
  }
}
