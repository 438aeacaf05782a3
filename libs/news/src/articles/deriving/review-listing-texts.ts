import { inCpuTurn } from '@sluice/news/crawling';
import {
  differenceOf,
  isFromListing,
  isFromSite,
  judgeCopy,
  mayStandIn,
  requestDerivingOfListingTexts,
  trustIn,
  wakeExtraction,
} from '@sluice/news/links';
import { changeListingText, type Outlet } from '@sluice/news/outlets';
import type { Transaction } from '@sluice/platform/database';
import type { Outbox } from '@sluice/platform/messaging';
import type { Derivation } from './derivation.js';

type Known = Pick<Outlet, 'wall' | 'listingText'>;

/** What a link's copies have shown of its outlet. */
export interface Finding {
  wall?: string;
  /** A listing's text was compared with its page. */
  kind?: 'api' | 'feed';
  disagreement?: string;
}

const KINDS = ['api', 'feed'] as const;

function withFinding({ wall, listingText }: Known, finding: Finding): Known {
  const { kind, disagreement } = finding;
  const known = (kind && listingText[kind]) ?? { agreed: 0 };
  const sample = disagreement ? { disagreement, ...known } : { ...known, agreed: known.agreed + 1 };
  return {
    wall: wall ?? finding.wall ?? null,
    listingText: kind ? { ...listingText, [kind]: sample } : listingText,
  };
}

/** Stores findings. When they change the trust in an outlet's listings, all its links with their texts are derived again. */
export async function noteFindings(
  tx: Transaction,
  outbox: Outbox,
  source: string,
  findings: Finding[],
): Promise<Known> {
  const { before, after } = await changeListingText(tx, source, (known) =>
    findings.reduce(withFinding, known),
  );
  if (KINDS.some((kind) => trustIn(before, kind) !== trustIn(after, kind)))
    await wakeExtraction(tx, outbox, await requestDerivingOfListingTexts(tx, { source }));
  return after;
}

function wallOf({ link, judged }: Derivation): string | undefined {
  const causes = [link.cause, ...judged.map(({ rejection }) => rejection?.cause)];
  if (causes.includes('paywall')) return `${link.url} is for subscribers`;
  if (link.cause === 'needs_consent') return `${link.url} asks for consent`;
  return judged.find(({ wall }) => wall)?.wall;
}

/** Judges those of a link's listing texts that can be compared with its page or may stand in for it. */
async function findingsOf(derivation: Derivation): Promise<Finding[]> {
  const { link, judged } = derivation;
  const page = judged.find(
    (copy) => isFromSite(copy) && copy.story && !copy.story.nextPageUrl && !copy.doubt?.pageName,
  )?.story;
  const findings: Finding[] = [];
  for (const copy of derivation.waiting.filter(isFromListing)) {
    if (!page && !mayStandIn(link, copy, judged)) continue;
    derivation.waiting = derivation.waiting.filter((other) => other !== copy);
    const judgement = await inCpuTurn(() => judgeCopy(link, copy));
    // A text that has been compared has done its work, and is not kept beside the page.
    if (!page) judged.push({ ...copy, ...judgement });
    if (!page || !judgement.story) continue;
    const difference = differenceOf(judgement.story, page);
    findings.push({
      kind: copy.copyKind,
      disagreement: difference && `the ${difference} of ${link.url} differs`,
    });
  }
  const wall = link.rules.wall ? undefined : wallOf(derivation);
  return wall ? [...findings, { wall }] : findings;
}

/** Learns from the links' pages whether their outlets' listing texts may be used, and drops those that may not. */
export async function reviewListingTexts(
  tx: Transaction,
  outbox: Outbox,
  derivations: Derivation[],
): Promise<void> {
  const findings = new Map<string, Finding[]>();
  for (const derivation of derivations) {
    const { source } = derivation.link;
    const own = await findingsOf(derivation);
    if (own.length > 0) findings.set(source, [...(findings.get(source) ?? []), ...own]);
  }
  const known = new Map<string, Known>();
  for (const source of [...findings.keys()].sort())
    known.set(source, await noteFindings(tx, outbox, source, findings.get(source)!));

  for (const derivation of derivations) {
    const { link } = derivation;
    const outlet = known.get(link.source) ?? link.rules;
    const mayBeKept = (copy: Derivation['waiting'][number]) =>
      !isFromListing(copy) || (!link.isPagesOnly && trustIn(outlet, copy.copyKind) !== 'refused');
    derivation.waiting = derivation.waiting.filter(mayBeKept);
    derivation.judged = derivation.judged.filter(mayBeKept);
  }
}
