// The processor's CPU work. It runs in the analysis thread, and this is where each step's model is chosen.
import {
  type ArticleText,
  bandKeys,
  EntityModel,
  type EntityRecognizer,
  fingerprintOf,
  type Gazetteer,
  type GazetteerEntry,
  kindOf,
  MAX_TEXT_CHARACTERS,
  NameList,
  paragraphsOf,
  type PublishedArticle,
  type TopicClassifier,
  TopicModel,
  withoutParagraphs,
} from '@sluice/news/analysis';
import { unpackPage } from '@sluice/news/datasets';
import { extractArticle } from '@sluice/news/extraction';
import { SluiceError } from '@sluice/platform/errors';

const MAX_CACHED_GAZETTEERS = 200;

let classifier: TopicClassifier = TopicModel.bundled();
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

  extract: (pages: { url: string; html: Uint8Array; contentType: string | null }[]) =>
    pages.map(({ url, html, contentType }) => extractArticle(unpackPage(html, contentType), url)),

  survey: (articles: PublishedArticle[]) =>
    articles.map((article) => {
      if (article.text.length > MAX_TEXT_CHARACTERS) {
        throw new SluiceError(`The text is longer than the limit of ${MAX_TEXT_CHARACTERS} characters.`);
      }
      return { paragraphs: paragraphsOf(article.text), kind: kindOf(article) };
    }),

  strip: (articles: { text: string; boilerplate: Set<string> }[]) =>
    articles.map((article) => {
      const text = withoutParagraphs(article.text, article.boilerplate);
      const fingerprint = fingerprintOf(text);
      return { text, fingerprint, bands: fingerprint ? bandKeys(fingerprint) : [] };
    }),

  /** Without a file, goes back to the bundled model. */
  useTopicModel(file: Uint8Array | null): void {
    classifier = file ? TopicModel.decode(file) : TopicModel.bundled();
  },

  classify: (articles: ArticleText[]) =>
    articles.map((article) => ({ ...classifier.classify(article), modelVersion: classifier.version })),

  recognize: (articles: { text: string; gazetteerJson: string }[]) => ({
    modelVersion: recognizer.version,
    found: articles.map(({ text, gazetteerJson }) => recognizer.recognize(text, gazetteerOf(gazetteerJson))),
  }),
};

export type Operations = typeof operations;
