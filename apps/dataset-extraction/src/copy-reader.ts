import { Injectable } from '@nestjs/common';
import type { LinkStatus } from '@sluice/contracts';
import { deriveArticles } from '@sluice/news/articles';
import { claimLinksToDerive, type LinkScope } from '@sluice/news/links';
import { Database } from '@sluice/platform/database';
import { Outbox } from '@sluice/platform/messaging';
import { WorkLoop } from '@sluice/platform/work';

const BATCH_SIZE = 20;
const IDLE_POLL_MS = 10_000;

/** Derives the articles of links whose copies, or whose rules, have changed. It makes no request. */
@Injectable()
export class CopyReader {
  /** The service's loop. */
  readonly loop = new WorkLoop('Reading copies', async () =>
    (await this.readBatch()).size > 0 ? 0 : IDLE_POLL_MS,
  );

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Reads until none is left, or `signal` aborts. `onLink` is told of each link whose status has changed. */
  async readAll(
    scope: LinkScope,
    onLink: (linkId: number, status: LinkStatus) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    while (!signal?.aborted) {
      const links = await this.readBatch(scope);
      if (links.size === 0) return;
      for (const [id, status] of links) if (status) onLink(id, status);
    }
  }

  /** Reads one batch, of one dataset or of any. It gives null for a link whose status stays. */
  private readBatch(scope?: LinkScope): Promise<Map<number, LinkStatus | null>> {
    return this.database.transaction(async (tx) => {
      const before = await claimLinksToDerive(tx, BATCH_SIZE, scope);
      const after = await deriveArticles(tx, this.outbox, [...before.keys()]);
      return new Map([...after].map(([id, status]) => [id, status === before.get(id) ? null : status]));
    });
  }
}
