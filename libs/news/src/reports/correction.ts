import type { Figures, ReportQuery, SampleAgreement } from '@sluice/contracts';
import { lastTrainedAt } from '@sluice/news/articles';
import type { Sql } from '@sluice/platform/database';
import { agreementIn } from './coding/agreement.js';
import { type CodedSample, codingsOf, readCodedSample } from './coding/coded-sample.js';
import { recordedAgreement } from './coding/sample-store.js';
import { MIN_CODED } from './coding/sample.js';
import { ShareCorrector } from './corrected-shares.js';
import { countedArticles, type Selection } from './report-store.js';

/** What a coded sample adds to a report. */
export interface Correction {
  agreement?: SampleAgreement;
  design?: CodedSample['design'];
  corrector?: ShareCorrector;
  /** Why there is no corrector. */
  obstacle?: string;
}

/** A coder's answer moves an article in or out of these, so its error can no longer be measured there. */
const FILTERS_ON_ANSWERS: (keyof ReportQuery)[] = ['label', 'originality', 'locality', 'wire'];

export async function readCorrection(sql: Sql, selection: Selection): Promise<Correction> {
  const { scope, query } = selection;
  const sample = await readCodedSample(sql, scope);
  const { articles, design } = sample;
  const agreement = agreementIn(sample, scope) ?? (await recordedAgreement(sql, scope.dataset!.id));
  if (!design) {
    const obstacle = agreement
      ? 'no answer is stored for a drawn sample. Store its sheets with "sluice agreement --store"'
      : 'no sample has been coded';
    return { agreement, obstacle };
  }
  const filter = FILTERS_ON_ANSWERS.find((name) => query[name] !== undefined);
  if (filter)
    return { agreement, obstacle: `the filter "${filter}" selects by the answers that a sample corrects` };

  const trainedAt = await lastTrainedAt(sql, scope.ownLabels ? scope.dataset!.id : null);
  const hasModelSeenSample = articles.some(
    (article) =>
      article.drawn &&
      codingsOf(article, 'topic').some(({ decidedAt }) => trainedAt && decidedAt < trainedAt),
  );
  const counted = await countedArticles(
    sql,
    selection,
    articles.map(({ id }) => id),
  );
  return { agreement, design, corrector: new ShareCorrector(articles, counted, hasModelSeenSample) };
}

export function describeCorrection(
  { obstacle, design, corrector }: Correction,
  { coded, estimates, judged }: Figures,
): string {
  const shares = { original: estimates?.original, local: estimates?.local, topic: estimates?.topics };
  const lacking = Object.entries(shares).flatMap(([name, estimate]) => (estimate ? [] : name));
  const tooFew = `too few of its articles are coded for an interval, which takes ${MIN_CODED}`;
  if (lacking.length === Object.keys(shares).length)
    return `The shares are uncorrected and carry the automatic answers' errors, since ${obstacle ?? tooFew}.`;
  const later = judged - design!.population;
  return [
    `The shares are corrected for the automatic answers' errors by a coded sample of ${coded} articles, and have 95% intervals.`,
    `A row with fewer than ${MIN_CODED} coded articles is left uncorrected.`,
    lacking.length > 0 && `So are the ${lacking.join(' and ')} shares, for which too few are coded.`,
    corrector!.hasModelSeenSample &&
      shares.topic &&
      'The topic shares rest on the sample alone, since a model has since been trained on it.',
    later > 0 &&
      `At least ${later} stories came after the sample was drawn, and are taken to have the same errors.`,
  ]
    .filter(Boolean)
    .join(' ');
}
