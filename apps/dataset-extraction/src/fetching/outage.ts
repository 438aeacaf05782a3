import { hasArticleSince, lastAnswers, type Link } from '@sluice/news/datasets';
import type { Sql } from '@sluice/platform/database';
import { quickAttempts } from './link-change.js';
import { type Outcome, settled } from './outcome.js';
import { hashOf, storyName } from './story-identity.js';

/** This many links in a row with one answer are an outage. */
const LINKS_FOR_AN_OUTAGE = 3;

export interface Review {
  outcome: Outcome;
  /** Set when the whole site is down: the links just before this one, which took its answer at face value. */
  misjudged?: Pick<Link, 'id' | 'status'>[];
}

/**
 * Tells a site's outage from a link's own fault. In an outage a link spends no attempt and nothing is settled.
 * The sign that it is over is an article: a link that still gets the same answer after one has that answer for good.
 */
export async function reviewForOutage(sql: Sql, link: Link, outcome: Outcome): Promise<Review> {
  const isLateFailure = outcome.kind === 'failed' && link.attempts >= quickAttempts(outcome);
  if (outcome.answer === undefined && !isLateFailure) return { outcome };
  const hash = outcome.answer === undefined ? null : hashOf(outcome.answer);
  const isRepeated = hash !== null && hash === link.answerHash;
  if ((isRepeated || isLateFailure) && (await hasArticleSince(sql, link))) {
    const isNotice = outcome.kind === 'article';
    return {
      outcome: isNotice ? settled('no_story', 'the site gives this same page for other links too') : outcome,
    };
  }

  const said =
    outcome.kind === 'article'
      ? `a page titled "${outcome.article.title ?? ''}"`
      : 'reason' in outcome && outcome.reason;
  const outage = {
    kind: 'outage',
    answer: outcome.answer,
    reason: hash === null ? `${said}` : `link after link gets one answer: ${said}`,
  } as const;
  const earlier = hash === null ? [] : await lastAnswers(sql, link, LINKS_FOR_AN_OUTAGE - 1);
  const alike = earlier.filter(({ answerHash }) => answerHash === hash);
  const names = new Set([link, ...alike].map(({ url }) => storyName(url)));
  if (names.size >= LINKS_FOR_AN_OUTAGE)
    return { outcome: outage, misjudged: alike.filter(({ status }) => status !== 'article') };
  return { outcome: isLateFailure || (isRepeated && link.cause === 'outage') ? outage : outcome };
}
