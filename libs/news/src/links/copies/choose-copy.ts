// The one choice among a link's copies. It depends on the copies alone, and not on the order in which they came.
import { COPY_KINDS } from '@sluice/contracts';
import type { JudgedCopy } from './copy.js';

/** A story that is shorter than this share of the link's longest has lost its end. */
const WHOLE_SHARE = 0.8;

/** What a copy that is no story says about its link, the most telling first. */
const TELLING_CAUSES = ['paywall', 'no_story', 'needs_consent', 'needs_javascript', 'missing'];

/** The first number that differs decides, and the higher wins. */
function meritsOf({ story, rejection, doubt, copyKind, capturedAt }: JudgedCopy, longest: number): number[] {
  const time = capturedAt?.getTime() ?? 0;
  return [
    Number(story !== undefined),
    rejection ? TELLING_CAUSES.toReversed().indexOf(rejection.cause) : 0,
    Number(story !== undefined && doubt?.pageName == null),
    Number((story?.text.length ?? 0) >= WHOLE_SHARE * longest),
    [story?.title, story?.publishedAt, story?.authors[0]].filter(Boolean).length,
    -COPY_KINDS.indexOf(copyKind),
    // The earliest capture is nearest to the story as it was published, and a user's latest file is the corrected one.
    copyKind === 'corpus' ? time : -time,
    story?.text.length ?? 0,
  ];
}

/** The copies of one page, the best first, without those whose bytes a better one has. */
export function rankCopies(copies: JudgedCopy[]): JudgedCopy[] {
  const stories = copies.filter(({ story }) => story);
  const undoubted = stories.filter(({ doubt }) => doubt?.pageName == null);
  const longest = Math.max(
    0,
    ...(undoubted.length > 0 ? undoubted : stories).map(({ story }) => story!.text.length),
  );
  const ranked = copies
    .map((copy) => ({ copy, merits: meritsOf(copy, longest) }))
    .sort((a, b) => {
      const at = a.merits.findIndex((merit, index) => merit !== b.merits[index]);
      return at >= 0 ? b.merits[at]! - a.merits[at]! : a.copy.html.compare(b.copy.html);
    })
    .map(({ copy }) => copy);
  return ranked.filter((copy, at) => ranked.findIndex(({ html }) => html.equals(copy.html)) === at);
}
