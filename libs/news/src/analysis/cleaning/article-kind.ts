import { type Credit, creditOf, type PublishedArticle } from '../originality/credits.js';

export interface ArticleKind {
  /** Whom the page itself credits, or null if it names nobody but its own outlet. */
  credit: Credit | null;
  /** The agency or syndicate among them. */
  wireService: string | null;
  isOpinion: boolean;
  isObituary: boolean;
}

const OPINION_PATH =
  /\/(?:opinions?|editorials?|op-?eds?|columns?|columnists?|commentary|letters|letters?[-_]to[-_](?:the[-_])?editor|viewpoints?)\//i;
const OPINION_TITLE =
  /^(?:opinion|editorial|op-?ed|(?:guest )?(?:column|commentary|opinion|editorial)|letters?|(?:our|my|your|another) (?:view|opinion|turn)|viewpoint) ?(?:[:|–—]|- )|^letters? to the editor|[|–—-] (?:opinion|editorial|commentary)$/i;
const OPINION_TEXT =
  /^(?:to the editor|dear editor)\b|\b(?:views|opinions) expressed (?:here |in this \w+ )?are (?:solely )?(?:those of )?the (?:author|writer)/im;
const OBITUARY_PATH = /\/(?:obituar(?:y|ies)|obits?|death[-_]notices?)\//i;
const OBITUARY_TITLE = /^(?:obituar(?:y|ies)|death notices?)\b|\bobituary(?: \(\d{4}.{0,30})?$/i;
const OBITUARY_PHRASES = [
  /\bpassed away\b|\bwent to be with\b|\bdied peacefully\b|\bentered into (?:eternal )?rest\b/i,
  /\bsurvived by\b|\bsurvivors include\b/i,
  /\bpreceded in death\b/i,
  /\bvisitation\b/i,
  /\b(?:funeral|memorial|graveside) (?:services?|mass)\b|\bcelebration of life\b/i,
  /\bin lieu of flowers\b|\bmemorial (?:contributions|donations)\b|\bcondolences may\b/i,
  /\b(?:burial|interment|inurnment) will\b|\bfuneral home\b/i,
  /\bwas born (?:on )?[A-Z][a-z]{2,8}\.? \d/,
];
/** A news story about a death uses one or two of these phrases, and a notice uses most. */
const MIN_OBITUARY_PHRASES = 3;

/** Reads the original text, since a wire's copyright line is among the first things that cleaning removes. */
export function kindOf(article: PublishedArticle): ArticleKind {
  const path = URL.parse(article.url)?.pathname ?? '';
  const credit = creditOf(article);
  const title = article.title.trim();
  return {
    credit,
    wireService: credit?.kind === 'wire' ? (credit.name ?? 'unnamed') : null,
    isOpinion:
      OPINION_PATH.test(path) ||
      OPINION_TITLE.test(title) ||
      OPINION_TEXT.test(article.text) ||
      article.authors.some((author) => /\beditorial board\b/i.test(author)),
    isObituary:
      OBITUARY_PATH.test(path) ||
      OBITUARY_TITLE.test(title) ||
      OBITUARY_PHRASES.filter((phrase) => phrase.test(article.text)).length >= MIN_OBITUARY_PHRASES,
  };
}
