// The processor's CPU work. It runs in the analysis thread, and this is where each step's model is chosen.
// The thread loads its own copy of all that this imports, so it imports no store.
import {
  type ArticleText,
  authorsOf,
  bandKeys,
  EntityModel,
  type EntityRecognizer,
  type Filed,
  fingerprintOf,
  type Gazetteer,
  type GazetteerEntry,
  geographyOf,
  kindOf,
  type ListedPlace,
  locateOutlet,
  MAX_TEXT_CHARACTERS,
  NameList,
  paragraphsOf,
  type PublishedArticle,
  type TopicClassifier,
  TopicModel,
  withoutParagraphs,
} from '@sluice/news/analysis';
import { SluiceError } from '@sluice/platform/errors';

const MAX_CACHED_GAZETTEERS = 200;

const MAX_TRAINED_MODELS = 16;

const bundled: TopicClassifier = TopicModel.bundled();
const trained = new Map<string, TopicClassifier>();
const recognizer: EntityRecognizer = EntityModel.bundled();
const gazetteers = new Map<string, Gazetteer>();

function gazetteerOf(json: string): Gazetteer {
  if (!gazetteers.has(json)) {
    if (gazetteers.size === MAX_CACHED_GAZETTEERS) gazetteers.delete(gazetteers.keys().next().value!);
    gazetteers.set(json, new NameList(JSON.parse(json) as GazetteerEntry[]));
  }
  return gazetteers.get(json)!;
}

export const operations = {
  ping: () => true,

  survey: (articles: PublishedArticle[]) =>
    articles.map((article) => {
      if (article.text.length > MAX_TEXT_CHARACTERS) {
        throw new SluiceError(`The text is longer than the limit of ${MAX_TEXT_CHARACTERS} characters.`);
      }
      return { paragraphs: paragraphsOf(article.text), kind: kindOf(article), authors: authorsOf(article) };
    }),

  strip: (articles: { text: string; boilerplate: Set<string> }[]) =>
    articles.map((article) => {
      const text = withoutParagraphs(article.text, article.boilerplate);
      const fingerprint = fingerprintOf(text);
      return { text, fingerprint, bands: fingerprint ? bandKeys(fingerprint) : [] };
    }),

  hasTopicModel: (version: string) => trained.has(version),

  loadTopicModel({ version, file }: { version: string; file: Uint8Array }): void {
    if (trained.size === MAX_TRAINED_MODELS) trained.delete(trained.keys().next().value!);
    trained.set(version, TopicModel.decode(file));
  },

  /** Without a version, it uses the bundled model. */
  classify({ version, articles }: { version?: string; articles: (ArticleText & Filed & { id: number })[] }) {
    const classifier = version ? trained.get(version)! : bundled;
    return articles.map((article) => ({
      id: article.id,
      ...classifier.classify(article),
      modelVersion: classifier.version,
    }));
  },

  locate: (outlets: ListedPlace[]) => outlets.map(locateOutlet),

  recognize: (
    articles: (ArticleText & { id: number; outlet?: ListedPlace & { gazetteerJson: string } })[],
  ) => ({
    modelVersion: recognizer.version,
    found: articles.map((article) => {
      const entities = recognizer.recognize(article.text, gazetteerOf(article.outlet?.gazetteerJson ?? '[]'));
      return { id: article.id, ...geographyOf(article, entities, locateOutlet(article.outlet ?? {})) };
    }),
  }),
};

export type Operations = typeof operations;
