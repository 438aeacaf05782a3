import type { Originality } from '@sluice/contracts';
import { type Credit, namesOutlet } from './credits.js';
import type { Outlet } from './outlet-names.js';

export interface StoryCopy extends Outlet {
  id: number;
  url: string;
  credit: Credit | null;
  publishedAt: Date | null;
  extractedAt: Date;
}

export interface Provenance {
  id: number;
  /** The story's origin among the collected copies, or null for that copy itself. */
  duplicateOf: number | null;
  originality: Originality;
  /** The agency or outlet that made it, for all but an original. */
  originName: string | null;
  signal: Credit['signal'] | 'copy' | 'credited' | 'earliest' | 'none';
  evidence: string;
}

const SAYS: Record<Credit['signal'], string> = {
  dateline: 'dateline says',
  byline: 'byline says',
  notice: 'text says',
  canonical: 'canonical link is',
  path: 'address has',
};

const NEVER = 8.64e15;

/** Among dated copies nothing depends on the order of arrival. Undated ones come last, as they were collected. */
function earliestFirst(a: StoryCopy, b: StoryCopy): number {
  if (!a.publishedAt && !b.publishedAt) return +a.extractedAt - +b.extractedAt || a.id - b.id;
  return +(a.publishedAt ?? NEVER) - +(b.publishedAt ?? NEVER) || (a.url < b.url ? -1 : 1);
}

const strength = ({ kind, name, signal }: Credit) =>
  Number(name !== null) * 4 + Number(signal !== 'canonical') * 2 + Number(kind === 'wire');

/** Decides, for all copies of one story, which is its origin and what each of them is. */
export function settleStory(copies: readonly StoryCopy[]): Provenance[] {
  const ordered = copies.toSorted(earliestFirst);
  const witnesses = ordered
    .filter(({ credit }) => credit)
    .sort((a, b) => strength(b.credit!) - strength(a.credit!));
  const distinct = [
    ...new Map(
      witnesses.toReversed().map((copy) => [`${copy.credit!.name} ${copy.credit!.host}`, copy]),
    ).values(),
  ];
  const witnessFor = (copy: StoryCopy) => distinct.find(({ credit }) => namesOutlet(credit!, copy));
  const credited = ordered.find((copy) => !copy.credit?.name && witnessFor(copy));
  const origin = credited ?? ordered[0]!;
  const witness = credited ? witnessFor(credited) : witnesses[0];
  const originName =
    credited || !witness?.credit!.name ? (origin.outletName ?? origin.source) : witness.credit.name;

  function judge({ source, credit }: StoryCopy): Omit<Provenance, 'id' | 'duplicateOf'> {
    if (source === origin.source && (credited || !witness)) {
      const own = { originality: 'original', originName: null } as const;
      if (witness)
        return { ...own, signal: 'credited', evidence: `The copy at ${witness.url} credits this outlet.` };
      return ordered.some((copy) => copy.source !== source)
        ? {
            ...own,
            signal: 'earliest',
            evidence: 'No copy credits another source, and this outlet published first.',
          }
        : { ...own, signal: 'none', evidence: 'It credits no other source, and no other outlet has a copy.' };
    }
    if (!witness)
      return {
        originality: 'reprint',
        originName,
        signal: 'earliest',
        evidence: `It repeats ${origin.url}, which came first.`,
      };
    const { kind, name, signal, quote } =
      credit?.name || (credit && !witness.credit!.name) ? credit : witness.credit!;
    const isOwnWord = quote === credit?.quote;
    return {
      originality: kind,
      originName: kind === 'wire' || !(credited || witness.credit!.name) ? name : originName,
      signal: isOwnWord ? signal : 'copy',
      evidence: `${isOwnWord ? 'Its' : `It matches ${witness.url}, whose`} ${SAYS[signal]} "${quote}".`,
    };
  }
  return ordered.map((copy) => ({
    id: copy.id,
    duplicateOf: copy === origin ? null : origin.id,
    ...judge(copy),
  }));
}
