import { type Agreement, LOCAL_KM } from '@sluice/news/analysis';
import { QUESTIONS } from './coding/questions.js';
import { type storedAgreement } from './coding/sample-store.js';
import { VERSION } from '@sluice/platform/package-info';
import type { Tally } from './report-store.js';
import type { Figures } from './report.js';

/** The bundled models' measured error, which docs/reference/local-news.md explains. A test holds the version to the model's. */
export const BUNDLED_ACCURACY = {
  version: 'topics-9a448022',
  topics:
    'agrees with another classifier on 80.5% of 614 Missouri headlines (kappa 0.745), and less well on the rare topics',
  places: 'Towns and counties are found and located with an F1 of 0.92 on 236 articles of the LGL corpus.',
};

interface MethodFacts {
  dataset: string;
  totals: Figures;
  models: Tally[];
  /** The trained model in use, with its cross-validated scores. */
  trained?: { version: string; scores: Agreement | null };
  coded: Awaited<ReturnType<typeof storedAgreement>>;
  generatedAt: Date;
}

const day = (time: Date | number) => new Date(time).toISOString().slice(0, 10);
const scored = ({ accuracy, kappa, items }: Agreement) =>
  `accuracy ${accuracy}, kappa ${kappa ?? 'undefined'}, on ${items} articles`;

function describeModel({ modelVersion, stories }: Tally, { trained }: MethodFacts): string {
  const known =
    modelVersion === BUNDLED_ACCURACY.version
      ? BUNDLED_ACCURACY.topics
      : modelVersion === trained?.version &&
        trained.scores &&
        `was cross-validated at ${scored(trained.scores)}`;
  return `The model ${modelVersion} labelled ${stories} stories; it ${known || 'has no error rate on record here'}.`;
}

function describeCoding({ coded }: MethodFacts): string {
  if (!coded)
    return 'Originality and locality have no measured error rate, since no coded sample of this dataset is stored.';
  const { result, measuredAt } = coded;
  const rates = QUESTIONS.filter((question) => result[question].model.items > 0).map((question) => {
    const { model, alpha } = result[question];
    return `${question}, ${scored(model)}${alpha === null ? '' : ` (Krippendorff's alpha between coders ${alpha})`}`;
  });
  return `On ${day(measuredAt)} the automatic answers were compared with those of ${result.coders.length} ${result.coders.length === 1 ? 'coder' : 'coders'} on a sample${result.stratifiedBy === 'none' ? '' : ` stratified by ${result.stratifiedBy} and weighted back`}: ${rates.join('; ')}. The coders' answers replace the automatic ones in the counts.`;
}

/** A paragraph for the methods section of a paper. */
export function methodsOf(facts: MethodFacts): string {
  const { dataset, totals, models, generatedAt } = facts;
  const dates =
    models.length > 0
      ? `, dated ${day(Math.min(...models.map(({ first }) => +first)))} to ${day(Math.max(...models.map(({ last }) => +last)))} (UTC)`
      : '';
  return [
    `This report was made by Sluice ${VERSION} on ${day(generatedAt)}, from ${totals.stories} stories of the ${totals.outlets} outlets in the dataset ${dataset}${dates}.`,
    `Nothing is known to be missing for ${totals.completeOutlets} of the outlets; ${totals.missedLinks} links gave no story and ${totals.waitingLinks} had yet to be fetched.`,
    'A story is wire or a reprint if it or a near copy credits an agency or another outlet, or if another outlet published it first. Otherwise it is original, so an uncredited copy of a source that was not collected counts as original.',
    `A story is local if its main place lies in a county that its outlet is listed in, or within ${LOCAL_KM} km of the outlet. One that names no place is not counted as local.`,
    'Places come from GeoNames (CC BY 4.0) and ZIP code records, and counties from the US Census Bureau (2017).',
    BUNDLED_ACCURACY.places,
    ...models.filter(({ modelVersion }) => modelVersion).map((model) => describeModel(model, facts)),
    describeCoding(facts),
  ].join(' ');
}
