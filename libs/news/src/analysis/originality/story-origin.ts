import type { Originality } from '@sluice/contracts';
import { type Credit, namesOutlet } from './credits.js';
import type { Outlet } from './outlet-names.js';
import type { Affiliation } from './writers.js';

export interface Writer extends Affiliation {
  name: string;
  homeName: string | null;
}

export interface StoryCopy extends Outlet {
  id: number;
  url: string;
  credit: Credit | null;
  /** The people in its byline. */
  writers?: Writer[];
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
  path: 'section is',
  section: 'section is',
  shared_id: 'id is one that BLOX gives to shared stories:',
  writer: 'writer is one whose stories come from elsewhere:',
};

const NEVER = 8.64e15;

/** Among dated copies nothing depends on the order of arrival. Undated ones come last, as they were collected. */
function earliestFirst(a: StoryCopy, b: StoryCopy): number {
  if (!a.publishedAt && !b.publishedAt) return +a.extractedAt - +b.extractedAt || a.id - b.id;
  return +(a.publishedAt ?? NEVER) - +(b.publishedAt ?? NEVER) || (a.url < b.url ? -1 : 1);
}

/** These only suggest another source, and give way to one of the outlet's own writers. */
const HINTS: Credit['signal'][] = ['section', 'shared_id', 'writer'];
const isHint = ({ signal }: Credit) => HINTS.includes(signal);

const strength = (credit: Credit) =>
  Number(!isHint(credit)) * 8 +
  Number(credit.name !== null) * 4 +
  Number(credit.signal !== 'canonical') * 2 +
  Number(credit.kind === 'wire');

const ownWriterOf = ({ writers = [], source }: StoryCopy) => writers.find(({ home }) => home === source);

/** The page's own credit, in the light of who wrote it. */
function creditWithWriters(copy: StoryCopy): Credit | null {
  const { credit, writers = [] } = copy;
  if (credit && !isHint(credit)) return credit;
  if (ownWriterOf(copy)) return null;
  if (credit || writers.length === 0) return credit;
  const [{ name: quote, home, homeName }] = writers as [Writer];
  if (writers.every(({ isExclusive }) => isExclusive))
    return { kind: 'reprint', signal: 'writer', name: homeName ?? home, host: home!, quote };
  return writers.some(({ isSyndicated }) => isSyndicated)
    ? { kind: 'wire', signal: 'writer', name: null, quote }
    : null;
}

type Verdict = Omit<Provenance, 'id' | 'duplicateOf'>;

/** What all copies of one story say together. */
interface Story {
  copies: StoryCopy[];
  origin: StoryCopy;
  /** Whether the origin is where the story was made, and not only its earliest copy. */
  isMadeThere: boolean;
  /** The copy with the credit that says most of where the story is from. */
  witness?: StoryCopy;
}

function storyOf(copies: StoryCopy[]): Story {
  const witnesses = copies
    .filter(({ credit }) => credit)
    .sort((a, b) => strength(b.credit!) - strength(a.credit!));
  // A story may have hundreds of copies, most with one credit.
  const distinct = [
    ...new Map(
      witnesses.toReversed().map((copy) => [`${copy.credit!.name} ${copy.credit!.host}`, copy]),
    ).values(),
  ];
  const witnessFor = (copy: StoryCopy) => distinct.find(({ credit }) => namesOutlet(credit!, copy));
  const credited = copies.find((copy) => !copy.credit?.name && witnessFor(copy));
  if (credited) return { copies, origin: credited, isMadeThere: true, witness: witnessFor(credited) };

  const [witness] = witnesses;
  const uncredited = copies.filter(({ credit }) => !credit);
  const written = !witness || isHint(witness.credit!) ? uncredited.find(ownWriterOf) : undefined;
  // A shared id is what a sister paper's story gets, so it says nothing of a copy without one.
  const saysNothing = witnesses.every(({ credit }) => credit!.signal === 'shared_id');
  const origin = written ?? (saysNothing ? uncredited[0] : undefined);
  return origin
    ? { copies, origin, isMadeThere: true }
    : { copies, origin: copies[0]!, isMadeThere: false, witness };
}

function whyOriginal(copy: StoryCopy, { copies, witness }: Story): Pick<Verdict, 'signal' | 'evidence'> {
  if (witness) return { signal: 'credited', evidence: `The copy at ${witness.url} credits this outlet.` };
  const writer = ownWriterOf(copy);
  if (writer) return { signal: 'writer', evidence: `${writer.name} is one of this outlet's own writers.` };
  if (copies.some(({ source }) => source !== copy.source))
    return {
      signal: 'earliest',
      evidence: 'No copy credits another source, and this outlet published first.',
    };
  return { signal: 'none', evidence: 'It credits no other source, and no other outlet has a copy.' };
}

function judge(copy: StoryCopy, story: Story): Verdict {
  const { origin, isMadeThere, witness } = story;
  if (isMadeThere && copy.source === origin.source)
    return { originality: 'original', originName: null, ...whyOriginal(copy, story) };
  const originOutlet = origin.outletName ?? origin.source;
  if (!witness) {
    const why = ownWriterOf(origin) ? "is by one of that outlet's own writers" : 'came first';
    const signal = ownWriterOf(origin) ? 'writer' : 'earliest';
    return {
      originality: 'reprint',
      originName: originOutlet,
      signal,
      evidence: `It repeats ${origin.url}, which ${why}.`,
    };
  }
  const witnessed = witness.credit!;
  const own = copy.credit;
  const isOwnWord = own !== null && (own.name ? !isHint(own) || isHint(witnessed) : !witnessed.name);
  const { kind, name, signal, quote } = isOwnWord ? own : witnessed;
  const reprintedFrom = isMadeThere ? originOutlet : witnessed.name;
  return {
    originality: kind,
    originName: kind === 'wire' ? name : reprintedFrom,
    signal: isOwnWord ? signal : 'copy',
    evidence: `${isOwnWord ? 'Its' : `It matches ${witness.url}, whose`} ${SAYS[signal]} "${quote}".`,
  };
}

/** Decides, for all copies of one story, which is its origin and what each of them is. */
export function settleStory(copies: readonly StoryCopy[]): Provenance[] {
  const story = storyOf(
    copies.map((copy) => ({ ...copy, credit: creditWithWriters(copy) })).sort(earliestFirst),
  );
  return story.copies.map((copy) => ({
    id: copy.id,
    duplicateOf: copy === story.origin ? null : story.origin.id,
    ...judge(copy, story),
  }));
}
