import type { LinkStatus } from '@sluice/contracts';

export interface ExtractionTally {
  /** Links that verification passed on, and those that it turned down. */
  verified: number;
  rejected: number;
  extracted: number;
  /** Fetched links that gave no article, by status. `article` counts those that failed and wait for a retry. */
  notExtracted: Record<string, number>;
}

/** What a job has made of its links. A link whose status changes again counts once, under its last. */
export class Tally {
  readonly totals: ExtractionTally = { verified: 0, rejected: 0, extracted: 0, notExtracted: {} };
  private readonly statuses = new Map<number, LinkStatus>();

  constructor(private readonly onChange?: (totals: ExtractionTally) => void) {}

  count(linkId: number, status: LinkStatus): void {
    this.add(this.statuses.get(linkId), -1);
    this.statuses.set(linkId, status);
    this.add(status, 1);
    this.onChange?.(this.totals);
  }

  private add(status: LinkStatus | undefined, links: number): void {
    const { totals } = this;
    if (status === undefined || status === 'discovered') return;
    if (status === 'extracted') totals.extracted += links;
    else totals.notExtracted[status] = (totals.notExtracted[status] ?? 0) + links;
    if (totals.notExtracted[status] === 0) delete totals.notExtracted[status];
  }
}
