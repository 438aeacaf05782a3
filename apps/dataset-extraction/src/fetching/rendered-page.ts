import { inCpuTurn, type Visit } from '@sluice/news/crawling';
import type { OpenLink } from '@sluice/news/links';
import { classifyUrl } from '@sluice/news/urls';
import { type FetchedPage, judgeRedirect, judgeResponse, type Outcome } from './outcome.js';

/** Renders a page that is empty without its scripts, and puts the result in its place in `pages`. Any other outcome stands. */
export async function withRendering(
  visit: Visit,
  link: OpenLink,
  served: Outcome,
  pages: FetchedPage[],
): Promise<Outcome> {
  const rejection = served.judgement?.rejection;
  const page = pages[0]!;
  const isShell = rejection?.cause === 'needs_javascript';
  if (!rejection?.isEmpty || !(isShell || classifyUrl(link.url).isArticle)) return served;
  const rendering = await visit.render(page, link.source, { isShell });
  if (!rendering) return served;
  if (rendering.forwardsTo) return judgeRedirect(link, rendering.forwardsTo, page);

  const drawn: FetchedPage = { ...rendering.page, copyKind: 'browser' };
  const outcome = await inCpuTurn(() => judgeResponse(link, drawn));
  const isStillEmpty = outcome.judgement?.rejection?.isEmpty === true;
  if (isStillEmpty && rendering.failure) throw rendering.failure;
  await visit.noteRendering(link.source, !isStillEmpty);
  if (isStillEmpty) return served;
  pages[0] = drawn;
  return outcome;
}
