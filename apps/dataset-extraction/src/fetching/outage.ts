import {
  hasArticleSince,
  hasUndoubtedArticle,
  isAnswerShared,
  lastAnswers,
  type Link,
} from '@sluice/news/links';
import { dateInUrl } from '@sluice/news/urls';
import type { Sql } from '@sluice/platform/database';
import { PAGE_RULES } from '@sluice/platform/retries';
import { type Outcome, settled } from './outcome.js';
import { hashOf, storyName } from './story-identity.js';

/** This many links in a row with one answer are an outage. */
const LINKS_FOR_AN_OUTAGE = 3;
const DAY_MS = 86_400_000;

export interface Review {
  outcome: Outcome;
  /** Set when the whole site is down: the links just before this one, which took its answer at face value. */
  misjudged?: Pick<Link, 'id' | 'status'>[];
}

/**
 * Tells a site's outage from a link's own fault. In an outage a link spends no attempt and nothing is settled.
 * The sign that it is over is an article: a link that still gets the same answer after one is settled with that answer.
 * It keeps its later attempts, since it may only have met the next outage.
 */
export async function reviewForOutage(sql: Sql, link: Link, outcome: Outcome): Promise<Review> {
  const isLateFailure = outcome.kind === 'failed' && link.attempts >= outcome.rule.quickAttempts;
  if (outcome.answer === undefined && !isLateFailure) return { outcome };
  const hash = outcome.answer === undefined ? null : hashOf(outcome.answer);
  const isRepeated = hash !== null && hash === link.answerHash;
  if ((isRepeated || isLateFailure) && (await hasArticleSince(sql, link))) {
    const isNotice =
      outcome.kind === 'article' && (link.cause !== 'failed' || (await isAnswerShared(sql, link)));
    if (!isNotice) return { outcome };
    const notice = settled('no_story', 'the site gives this same page for other links too', true);
    return { outcome: { ...notice, answer: outcome.answer } };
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
  const wasNotice = link.cause === 'outage' || (link.cause === 'no_story' && outcome.kind === 'article');
  if (isLateFailure || (isRepeated && wasNotice)) return { outcome: outage };
  if (!(await isInDoubt(sql, link, outcome))) return { outcome };
  return {
    outcome: {
      kind: 'failed',
      reason: `${said}, which may be a notice`,
      answer: outcome.answer,
      rule: PAGE_RULES.silence,
    },
  };
}

/**
 * An outage may be over before it has met three links. So a page that looks like a notice, with no date or author, on a
 * site whose stories look otherwise, is believed only when the link gives it again after an article, or at its last attempt.
 */
async function isInDoubt(sql: Sql, link: Link, outcome: Outcome): Promise<boolean> {
  if (outcome.kind !== 'article' || link.attempts + 1 >= PAGE_RULES.silence.attempts) return false;
  const { publishedAt, authors } = outcome.article;
  // A bare day may have been read from the link's own address.
  const isDated = publishedAt && !(dateInUrl(link.url) && publishedAt.getTime() % DAY_MS === 0);
  return !isDated && authors.length === 0 && hasUndoubtedArticle(sql, link.source);
}
