import type { Question } from '../articles/enums.js';
import type { SampleStrata } from './requests.js';

export class LabelScores {
  label!: string;
  /** How many items truly have the label, and how many were given it. Unweighted. */
  items!: number;
  given!: number;
  precision!: number | null;
  recall!: number | null;
  kappa!: number | null;
}

export class Agreement {
  items!: number;
  accuracy!: number | null;
  /** Cohen's. Null where chance alone would give full agreement. */
  kappa!: number | null;
  labels!: LabelScores[];
}

export class CoderPair {
  coders!: string[];
  items!: number;
  agreement!: number | null;
  /** Cohen's. */
  kappa!: number | null;
}

export class QuestionAgreement {
  /** Krippendorff's alpha over all coders. */
  alpha!: number | null;
  pairs!: CoderPair[];
  /** The articles on which no answer has a majority. They are left out of `model`, and of the corrections. */
  disputed!: number[];
  /** Against the coders' majority, weighted from the sample's strata back to the dataset. */
  model!: Agreement;
}

export class SampleAgreement {
  dataset!: string;
  coders!: string[];
  articles!: number;
  stratifiedBy!: SampleStrata;
  topic!: QuestionAgreement;
  originality!: QuestionAgreement;
  locality!: QuestionAgreement;
}

/** The agreement of the given answers and the stored ones together. */
export class CodingResult extends SampleAgreement {
  /** Why each answer that was not used was left out. */
  skipped!: string[];
  /** If they were stored, how many of the given articles have an answer with a majority. */
  corrected!: number;
}

/** A row of a sample's sheet, under its columns' names. */
export class ArticleToCode {
  id!: number;
  url!: string;
  outlet!: string;
  outlet_place!: string;
  published!: string | null;
  title!: string | null;
  byline!: string;
  text!: string;
  sample!: string;
}

export class CodedAnswer {
  id!: number;
  question!: Question;
  answer!: string;
}

export class Choices {
  topic!: readonly string[];
  originality!: readonly string[];
  locality!: readonly string[];
}

export class SampleToCode {
  items!: ArticleToCode[];
  choices!: Choices;
  /** What the named coder has answered so far. */
  answers!: CodedAnswer[];
}

export class SampleSize {
  dataset!: string;
  by!: SampleStrata;
  /** In percentage points. */
  margin!: number;
  /** How many articles to code, of the `population`. */
  size!: number;
  population!: number;
}
