import { TOPIC_LABELS } from '@sluice/contracts';
import { readFileSync } from 'node:fs';
import { decodeWeights, encodeWeights, modelPath } from '../numerics/weights-file.js';
import { bundledWordVectors } from '../numerics/word-vectors.js';
import type { Filed } from '../sections.js';
import type { ArticleText, TopicClassifier, TopicPrediction } from '../steps.js';
import { classScores, softmax } from './logistic-regression.js';
import { filedUnder } from './section-topics.js';
import { topicFeatures } from './topic-features.js';

export const TOPICS_FILE = 'topics.bin.gz';

interface TopicModelHeader {
  version: string;
  temperature: number;
  /** A dataset's own. Without them, the model is for the ten topics. */
  labels?: readonly string[];
}

/** How much likelier a topic becomes when the publisher has filed the story under it. A clear text still wins. */
const SECTION_ODDS = 5;

const rounded = (chance: number) => Math.round(chance * 1000) / 1000;

/** Logistic regression over word vectors and hashed words. */
export class TopicModel implements TopicClassifier {
  readonly version: string;
  readonly temperature: number;
  readonly labels: readonly string[];

  constructor(
    header: TopicModelHeader,
    readonly weights: Float32Array,
  ) {
    this.version = header.version;
    this.temperature = header.temperature;
    this.labels = header.labels ?? TOPIC_LABELS;
  }

  static decode(file: Uint8Array): TopicModel {
    const { header, weights } = decodeWeights<TopicModelHeader>(file);
    return new TopicModel(header, weights);
  }

  static bundled(): TopicModel {
    return TopicModel.decode(readFileSync(modelPath(TOPICS_FILE)));
  }

  encode(): Buffer {
    return encodeWeights({
      header: { version: this.version, temperature: this.temperature, labels: this.labels },
      weights: this.weights,
    });
  }

  classify(article: ArticleText & Filed): TopicPrediction {
    const isFiled = filedUnder(article, this.labels);
    const scores = classScores(this.weights, topicFeatures(article, bundledWordVectors())).map(
      (score, label) => score + (isFiled[label] ? this.temperature * Math.log(SECTION_ODDS) : 0),
    );
    const chances = softmax(scores, this.temperature);
    const [first, second] = this.labels
      .map((label, i) => ({ label, chance: chances[i]! }))
      .sort((a, b) => b.chance - a.chance);
    return {
      primaryLabel: first!.label,
      confidence: rounded(first!.chance),
      alternateLabel: second!.label,
      alternateConfidence: rounded(second!.chance),
    };
  }
}
