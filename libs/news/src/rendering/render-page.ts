import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Route } from 'playwright-core';
import type { PageParts } from './page-parts.js';

export type { FetchPart } from './page-parts.js';

export interface ServedPage {
  url: string;
  html: string;
}

export interface Rendering {
  /** The page as its scripts left it. */
  html: string;
  /** Where a script sent the reader instead. */
  forwardsTo?: string;
  /** Set if a part could not be had for now. Then an empty page proves nothing. */
  failure?: Error;
}

const POLL_MS = 100;
/** A page is done when nothing has changed for this long. One that is still empty is given longer, for its timers. */
const QUIET_MS = { drawn: 500, empty: 3000 };
const MIN_DRAWN_LENGTH = 200;
/** A ticker or a clock never rests. */
const MAX_RESTLESS_MS = 5000;

// These run in the page, as text, since the project's types are Node's.

/** The channels that request interception does not see. The browser's flags close them as well. */
const CLOSE_CHANNELS = `for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport', 'SharedWorker']) delete globalThis[name];`;

const TEXT_LENGTH = `document.readyState === 'loading' ? -1 : (document.body?.innerText.length ?? 0)`;

/** Web components keep their text in shadow trees, which a page's markup leaves out. */
const MARKUP = `(() => {
  const open = (root) => {
    for (const element of root.querySelectorAll('*')) {
      if (!element.shadowRoot) continue;
      open(element.shadowRoot);
      element.insertAdjacentHTML('afterbegin', element.shadowRoot.innerHTML);
    }
  };
  open(document);
  return '<!doctype html>' + document.documentElement.outerHTML.slice(0, ${20 * 2 ** 20});
})()`;

async function untilDrawn(page: Page, parts: PageParts, isOver: () => boolean): Promise<void> {
  let first: number | undefined;
  let length = -1;
  let changedAt = performance.now();
  while (!isOver()) {
    // The answer is lost if the page navigates meanwhile.
    const now = await page.evaluate<number>(TEXT_LENGTH).catch(() => -1);
    if (now !== length) changedAt = performance.now();
    length = now;
    if (length >= 0) first ??= length;
    const sinceAnswer = performance.now() - parts.lastAnswerAt;
    const isDrawn = length >= MIN_DRAWN_LENGTH && (length !== first || length >= 5 * MIN_DRAWN_LENGTH);
    const isQuiet =
      Math.min(sinceAnswer, performance.now() - changedAt) > QUIET_MS[isDrawn ? 'drawn' : 'empty'];
    if (length >= 0 && parts.pending === 0 && (isQuiet || sinceAnswer > MAX_RESTLESS_MS)) return;
    await sleep(POLL_MS);
  }
}

/** Lets a page's scripts draw it. Nothing is clicked, and the page itself is not fetched again. */
export async function renderPage(
  context: BrowserContext,
  served: ServedPage,
  parts: PageParts,
  stop: AbortSignal,
): Promise<Rendering> {
  const page = await context.newPage();
  let isServed = false;
  let target: string | undefined;
  const answer = (route: Route) => {
    const request = route.request();
    if (!request.isNavigationRequest()) return parts.answer(route);
    if (request.frame() !== page.mainFrame()) return route.abort('aborted');
    if (isServed) {
      if (request.method() === 'GET') target ??= request.url();
      return route.abort('aborted');
    }
    isServed = true;
    return route.fulfill({ contentType: 'text/html; charset=utf-8', body: served.html });
  };
  // A request may outlive its page, and a pop-up's has no frame.
  await context.route('**/*', (route) =>
    Promise.resolve()
      .then(() => answer(route))
      .catch(() => route.abort().catch(() => undefined)),
  );
  await context.addInitScript(CLOSE_CHANNELS);
  await page.goto(served.url, { waitUntil: 'commit', timeout: 0 });
  await untilDrawn(page, parts, () => stop.aborted || target !== undefined);
  if (!target) return { html: await page.evaluate<string>(MARKUP), failure: parts.failure };

  // A script that sets a cookie and leaves, or comes back to the same path, is a challenge or a gate.
  const isGate =
    (await context.cookies()).length > 0 || new URL(target).pathname === new URL(served.url).pathname;
  return { html: served.html, forwardsTo: isGate ? undefined : target };
}
