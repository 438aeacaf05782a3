import { noteFindings } from '@sluice/news/articles';
import {
  addCopies,
  type Copy,
  linksByKey,
  packCopy,
  SAMPLED_SHARE,
  trustIn,
  wallSignIn,
} from '@sluice/news/links';
import { type ListedLink, pageOfListedText } from '@sluice/news/listings';
import { changeListingText, type Outlet } from '@sluice/news/outlets';
import { urlKey } from '@sluice/news/urls';
import type { Transaction } from '@sluice/platform/database';
import type { Outbox } from '@sluice/platform/messaging';

type TextKind = 'api' | 'feed';

/** They wait in memory until the visit ends. Of any more stories, the pages are fetched. */
const MAX_TEXTS = 30_000;

/** The stories' texts that one visit's listings have given. Extraction decides whether they may be used. */
export class ListingTexts {
  /** A sign that the outlet keeps stories for subscribers. */
  wall?: string;
  private readonly copies = new Map<string, Copy[]>();
  private readonly kinds = new Set<TextKind>();

  constructor(
    private readonly outlet: Pick<Outlet, 'host' | 'wall' | 'listingText'>,
    private readonly isPagesOnly: boolean,
  ) {}

  wants(kind: TextKind): boolean {
    return (
      !this.isPagesOnly &&
      !this.wall &&
      this.copies.size < MAX_TEXTS &&
      trustIn(this.outlet, kind) !== 'refused'
    );
  }

  add(kind: TextKind, link: ListedLink, listingUrl: string): void {
    if (!link.text) return;
    this.wall ??= wallSignIn(link.text.html);
    const copy = packCopy(0, {
      copyKind: kind,
      url: link.url,
      contentType: 'text/html; charset=utf-8',
      body: Buffer.from(pageOfListedText(link, link.text)),
      capturedAt: new Date(),
      captureLocation: listingUrl,
    });
    const key = urlKey(link.url);
    this.copies.set(key, [...(this.copies.get(key) ?? []).filter(({ copyKind }) => copyKind !== kind), copy]);
    this.kinds.add(kind);
  }

  /** Notes with the outlet that it gives texts, so that its pages are watched for a wall, and any wall that was seen. */
  async saveFindings(tx: Transaction, outbox: Outbox): Promise<void> {
    const { host, wall, listingText } = this.outlet;
    if (this.wall && !wall) await noteFindings(tx, outbox, host, [{ wall: this.wall }]);
    const unsampled = [...this.kinds]
      .filter((kind) => !listingText[kind])
      .map((kind) => [kind, { agreed: 0 }] as const);
    if (unsampled.length === 0) return;
    await changeListingText(tx, host, (known) => ({
      ...known,
      listingText: { ...Object.fromEntries(unsampled), ...known.listingText },
    }));
  }

  /** Adds the texts to those of the links that wait for a page, and draws the ones whose pages will be fetched in any case. */
  async save(tx: Transaction, outbox: Outbox, links: ListedLink[]): Promise<void> {
    const keys = links.map(({ url }) => urlKey(url)).filter((key) => this.copies.has(key));
    if (this.wall || keys.length === 0) return;
    const waiting = (await linksByKey(tx, keys))
      .filter(
        ({ status, cause }) =>
          status === 'discovered' || status === 'article' || cause === 'needs_javascript',
      )
      .map((link) => ({ ...link, draw: Math.random() }))
      .sort((a, b) => a.draw - b.draw);
    const copies = waiting.flatMap(({ id, key }, at) =>
      this.copies
        .get(key)!
        .map((copy) => ({ ...copy, candidateLinkId: id, isSample: at < SAMPLED_SHARE * waiting.length })),
    );
    await addCopies(tx, outbox, copies);
  }
}
