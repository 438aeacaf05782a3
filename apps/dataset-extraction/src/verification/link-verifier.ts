import { Injectable } from '@nestjs/common';
import { type LinkCause, NewsEvents, type Recipe } from '@sluice/contracts';
import { recipeTakes } from '@sluice/news/crawling';
import { claimUnverifiedLinks, datasetsOfLinks, type LinkScope, saveVerdicts } from '@sluice/news/links';
import { rulesOfOutlets } from '@sluice/news/outlets';
import { classifyUrl, isWorthFetching } from '@sluice/news/urls';
import { Database } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';
import { WorkLoop } from '@sluice/platform/work';
import { linksVerified } from '../metrics.js';

const BATCH_SIZE = 2000;
const IDLE_POLL_MS = 5000;

export interface Verified {
  articles: number;
  others: number;
}

/** `cause` is null for an address that is worth a request. */
export function judgeAddress(
  url: string,
  recipe: Recipe | null,
): { cause: LinkCause | null; reason: string } {
  if (!URL.canParse(url)) return { cause: 'url_rule', reason: 'not a URL' };
  const isTaken = recipeTakes(recipe, url);
  if (isTaken !== undefined)
    return {
      cause: isTaken ? null : 'recipe',
      reason: `the outlet's recipe ${isTaken ? 'takes' : 'leaves'} it`,
    };
  const verdict = classifyUrl(url);
  return { cause: isWorthFetching(verdict) ? null : 'url_rule', reason: verdict.reason };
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
      const runs = await datasetsOfLinks(
        tx,
        links.map(({ id }) => id),
      );
      await this.outbox.publish(
        tx,
        runs.map(({ dataset, correlationId }) =>
          message(NewsEvents.extractionRequested, { dataset }, { correlationId }),
        ),
      );
      return judged;
    });
    const articles = verdicts.filter(({ status }) => status === 'article').length;
    linksVerified.inc({ status: 'article' }, articles);
    linksVerified.inc({ status: 'not_article' }, verdicts.length - articles);
    return { articles, others: verdicts.length - articles };
  }
}
