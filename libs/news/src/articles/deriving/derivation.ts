import type { LinkCause } from '@sluice/contracts';
import {
  type Copy,
  type DerivedLink,
  isFromSite,
  type JudgedCopy,
  NOTICE_REASON,
  type OpenLink,
  statusOfCause,
  type Story,
} from '@sluice/news/links';

/** One link on its way from copies to an article. Each step of `deriveArticles` fills in more. */
export interface Derivation {
  link: OpenLink & { isPagesOnly: boolean };
  /** All that it had or was given. A stored one that is in neither list below is deleted. */
  copies: Copy[];
  /** The copies of its pages. Once they are ranked, each page's best comes first. */
  judged: JudgedCopy[];
  /** The copies that are kept and not judged, such as listings' texts that wait for their sample. */
  waiting: Copy[];
  /** The copy that its article is made of. */
  chosen?: JudgedCopy;
  /** The chosen copy's story, with its later pages. */
  story?: Story;
  storyHash?: number;
  /** The link that has its story, or whose later page it is. */
  original?: { id: number; reason: string };
}

/** The reasons of links that are another's by their address, whatever their copies hold. */
export const ALIAS_REASONS = {
  redirect: 'duplicate: redirects to ',
  laterPage: 'duplicate: a later page of ',
};

export const isAlias = ({ reason }: Pick<OpenLink, 'reason'>): boolean =>
  Object.values(ALIAS_REASONS).some((start) => reason?.startsWith(start));

export const firstPages = ({ judged }: Derivation): JudgedCopy[] =>
  judged.filter(({ pageNumber }) => pageNumber === 1);

type State = Pick<DerivedLink, 'status' | 'cause' | 'reason' | 'request'>;

const rejectedAs = (
  { cause, reason }: { cause: LinkCause; reason: string },
  request: State['request'],
): State => ({
  status: statusOfCause(cause),
  cause,
  reason,
  request,
});

const newestOf = (copies: JudgedCopy[]) =>
  copies.toSorted(
    (a, b) => (b.fetchedAt?.getTime() ?? Number.MAX_VALUE) - (a.fetchedAt?.getTime() ?? Number.MAX_VALUE),
  )[0];

/** Only the live site's own answer settles a link that may be asked of it. Any other bad copy leaves it as it is. */
function stateWithoutStory(derivation: Derivation): State {
  const { link } = derivation;
  const unchanged: State = {
    status: link.status,
    cause: link.cause,
    reason: link.reason,
    request: 'as planned',
  };
  const pages = firstPages(derivation);
  const answer = newestOf(pages.filter(isFromSite));
  const hadStory = link.status === 'extracted' || link.cause === 'stored' || link.cause === 'duplicate';
  if (answer?.rejection) {
    const { cause, reason } = answer.rejection;
    if (!hadStory) {
      const isReadOtherwise = answer.verdict !== cause && link.cause === answer.verdict;
      return isReadOtherwise
        ? rejectedAs(answer.rejection, cause === 'recipe' ? 'none' : 'as planned')
        : unchanged;
    }
    const mayBeBack = reason === NOTICE_REASON || cause === 'outage';
    return mayBeBack
      ? { status: 'article', cause: 'failed', reason, request: 'now' }
      : rejectedAs(answer.rejection, 'none');
  }
  if (link.listedBy.length > 0)
    return hadStory ? { status: 'discovered', cause: null, reason: null, request: 'none' } : unchanged;
  const rejection =
    pages[0]?.rejection ??
    (hadStory && { cause: 'no_story' as const, reason: 'no copy of its page is kept' });
  return rejection && link.status !== 'discovered' ? rejectedAs(rejection, 'none') : unchanged;
}

function stateOf(derivation: Derivation): State {
  const { link, story, original } = derivation;
  if (original)
    return { status: 'not_article', cause: 'duplicate', reason: original.reason, request: 'none' };
  if (!story) return stateWithoutStory(derivation);
  // A story that the live site left short says why.
  const given = link.cause === 'stored' || link.status === 'extracted' ? link.reason : null;
  const why = given?.startsWith('page ') ? given : 'not all pages of the story are at hand';
  return { status: 'extracted', cause: null, reason: story.nextPageUrl && why, request: 'none' };
}

export function derivedLinkOf(
  derivation: Derivation,
  nextPageKey: string | null,
  needsDeriving: boolean,
): DerivedLink {
  const { link, original, storyHash } = derivation;
  return {
    id: link.id,
    ...stateOf(derivation),
    duplicateOf: original?.id ?? null,
    storyHash: original ? null : (storyHash ?? null),
    nextPageKey,
    needsDeriving,
  };
}
