import type { Agreement } from '@sluice/news/analysis';

export const QUESTIONS = ['topic', 'originality', 'locality'] as const;
export type Question = (typeof QUESTIONS)[number];

export interface QuestionAgreement {
  /** Krippendorff's alpha over all coders, and Cohen's kappa for each two. */
  alpha: number | null;
  pairs: { coders: [string, string]; items: number; agreement: number | null; kappa: number | null }[];
  /** The articles on which no answer has a majority. They are left out of `model`, and of the corrections. */
  disputed: number[];
  /** Against the coders' majority, weighted from the sample's strata back to the dataset. */
  model: Agreement;
}

export interface SampleAgreement extends Record<Question, QuestionAgreement> {
  dataset: string;
  coders: string[];
  articles: number;
  stratifiedBy: string;
}
