import {
  hasArticleSince,
  hasOtherEvidence,
  lastAnswers,
  type Link,
  noteSightings,
  NOTICE_REASON,
  storyName,
} from '@sluice/news/links';
import type { Sql } from '@sluice/platform/database';
import { PAGE_RULES } from '@sluice/platform/retries';
import { type Outcome, settled } from './outcome.js';

/** This many links in a row with one answer are an outage. */
const LINKS_FOR_AN_OUTAGE = 3;

export interface Review {
  outcome: Outcome;
  /** Set when the whole site is down: the links just before this one, which its answer had settled. */
  misjudgedIds?: number[];
  /** The links whose articles may be made of a page that is now known to be a notice. */
  misledIds: number[];
}

/** The links just before this one that got the same answer, if there are enough of them for an outage. */
async function linksInOutage(sql: Sql, link: Link, hash: number) {
  const earlier = await lastAnswers(sql, link, LINKS_FOR_AN_OUTAGE - 1);
  const alike = earlier.filter(({ answerHash }) => answerHash === hash);
  const names = new Set([link, ...alike].map(({ url }) => storyName(url)));
  return names.size >= LINKS_FOR_AN_OUTAGE ? alike : undefined;
}

/**
 * An outage may be over before it has met three links. So a page that looks like a notice, with no date or author, is believed
 * only when the link gives it again after an article, at its last attempt, or when the outlet has nothing else to go by.
 */
async function isInDoubt(sql: Sql, link: Link, { kind, doubt }: Outcome): Promise<boolean> {
  const hasAttemptLeft = link.attempts + 1 < PAGE_RULES.silence.attempts;
  return kind === 'article' && doubt?.pageName != null && hasAttemptLeft && hasOtherEvidence(sql, link);
}

/**
 * Tells a site's outage from a link's own fault. In an outage a link spends no attempt and nothing is settled.
 * The sign that it is over is an article: a link that still gets the same answer after one is settled with that answer.
 * It keeps its later attempts, since it may only have met the next outage.
 */
export async function reviewForOutage(sql: Sql, link: Link, outcome: Outcome): Promise<Review> {
  const { doubt, judgement } = outcome;
  const isLateFailure = outcome.kind === 'failed' && link.attempts >= outcome.rule.quickAttempts;
  if (!doubt && !isLateFailure) return { outcome, misledIds: [] };
  const [notice] = doubt && outcome.kind === 'article' ? await noteSightings(sql, [{ link, doubt }]) : [];
  const misledIds = notice?.extractedLinkIds ?? [];
  const believed = {
    outcome: notice ? { ...settled('no_story', NOTICE_REASON, true), doubt, judgement } : outcome,
    misledIds,
  };
  const isRepeated = doubt !== undefined && doubt.hash === link.answerHash;
  if ((isRepeated || isLateFailure) && (await hasArticleSince(sql, link))) return believed;

  const said =
    outcome.kind === 'article'
      ? `a page titled "${outcome.story.title ?? ''}"`
      : 'reason' in outcome && outcome.reason;
  const outage = {
    kind: 'outage',
    doubt,
    reason: doubt ? `link after link gets one answer: ${said}` : `${said}`,
  } as const;
  const alike = doubt && (await linksInOutage(sql, link, doubt.hash));
  if (alike) {
    const misjudgedIds = alike.filter(({ status }) => status !== 'article').map(({ id }) => id);
    return { outcome: outage, misjudgedIds, misledIds };
  }
  const wasNotice = link.cause === 'outage' || (link.cause === 'no_story' && outcome.kind === 'article');
  if (isLateFailure || (isRepeated && wasNotice)) return { outcome: outage, misledIds };
  if (!(await isInDoubt(sql, link, outcome))) return believed;
  return {
    outcome: { kind: 'failed', reason: `${said}, which may be a notice`, doubt, rule: PAGE_RULES.silence },
    misledIds,
  };
}
