import { type Credit, creditOf, type PublishedArticle } from '../originality/credits.js';
import { sectionsOf } from '../sections.js';

export interface ArticleKind {
  /** Whom the page itself credits, or null if it names nobody but its own outlet. */
  credit: Credit | null;
  /** The agency or syndicate among them. */
  wireService: string | null;
  isOpinion: boolean;
  isObituary: boolean;
  isPressRelease: boolean;
  /** A legal or public notice. */
  isNotice: boolean;
}

const OPINION_SECTION =
  /^(?:(?:guest |local )?(?:opinions?|editorials?|op ?eds?|columns?|columnists?|commentary)|letters|letters? to (?:the )?editor|viewpoints?)$/;
const OPINION_TITLE =
  /^(?:opinion|editorial|op-?ed|(?:guest )?(?:column|commentary|opinion|editorial)|letters?|(?:our|my|your|another) (?:view|opinion|turn)|viewpoint) ?(?:[:|–—]|- )|^letters? to the editor|[|–—-] (?:opinion|editorial|commentary)$/i;
const OPINION_TEXT =
  /^(?:to the editor|dear editor)\b|\b(?:views|opinions) expressed (?:here |in this \w+ )?are (?:solely )?(?:those of )?the (?:author|writer)/im;
const OBITUARY_SECTION = /^(?:obituar(?:y|ies)|obits?|death notices?|deaths)$/;
/** "Jane A. Doe, 1941-2025", with whole dates or without. */
const NAME_AND_YEARS =
  /^(?<name>[^\d:?!]{5,70}?)[,(|\s]+(?:[A-Z][a-z]{2,8}\.? \d\d?, |\d\d?\/\d\d?\/)?(?<born>(?:19|20)\d\d) ?[-–—~] ?(?:[A-Z][a-z]{2,8}\.? \d\d?, |\d\d?\/\d\d?\/)?(?<died>(?:19|20)\d\d)\)?$/;
const PERSONS_NAME = /^(?:["“'‘(]?\p{Lu}[\p{L}.'’-]*["”)]?,?(?: |$)){2,6}$/u;
const NAME_AND_AGE = /,? (?:age )?\(?\d{1,3}\)?(?:,.*)?$/;
/** A shorter span, as in "Honor Roll 2024-2025", is a season or a term. */
const MIN_LIFE_YEARS = 12;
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

const RELEASE_SECTION =
  /^(?:(?:press|news|media) ?releases?|sponsored(?: \w+)?|advertorials?|partner content)$/;
const RELEASE_BYLINE = /\b(?:press|news|media) release\b|\bsponsored\b/i;
const RELEASE_OPENING =
  /^\W{0,3}(?:for immediate release|(?:press|news|media) release\s*(?:[:–—-]|$|from\b))/im;
const RELEASE_SERVICES = ['GlobeNewswire', 'PR Newswire', 'Business Wire'];
const NOTICE_SECTION = /^(?:legals?|(?:legal|public) notices?|notices|classifieds?)$/;
const NOTICE_OPENING =
  /^\W{0,3}(?:(?:legal|public) notices?\s*(?:[:–—-]|$)|notice (?:of|to) (?:public |trustee|creditors|bidders|sale|election|hearing)|(?:invitation|request|advertisement) (?:to|for) (?:bids?|proposals?)\b)|\bnotice is hereby given\b/im;
const OPENING_CHARACTERS = 400;

function readsAsObituary(title: string, text: string): boolean {
  const phrases = OBITUARY_PHRASES.filter((phrase) => phrase.test(text)).length;
  const { name = '', born, died } = NAME_AND_YEARS.exec(title)?.groups ?? {};
  const isLifeSpan = Number(died) - Number(born) >= MIN_LIFE_YEARS && PERSONS_NAME.test(name);
  const isOnlyAName = phrases > 0 && PERSONS_NAME.test(name || title.replace(NAME_AND_AGE, '').slice(0, 80));
  return OBITUARY_TITLE.test(title) || isLifeSpan || phrases + Number(isOnlyAName) >= MIN_OBITUARY_PHRASES;
}

/** Reads the original text, since a wire's copyright line is among the first things that cleaning removes. */
export function kindOf(article: PublishedArticle): ArticleKind {
  const { text, authors, byline } = article;
  const title = article.title.trim();
  const opening = `${title}\n${text.slice(0, OPENING_CHARACTERS)}`;
  const sections = sectionsOf(article);
  const isFiledAs = (kind: RegExp) => sections.some((section) => kind.test(section));
  const credit = creditOf(article);
  return {
    credit,
    wireService: credit?.kind === 'wire' ? (credit.name ?? 'unnamed') : null,
    isOpinion:
      isFiledAs(OPINION_SECTION) ||
      OPINION_TITLE.test(title) ||
      OPINION_TEXT.test(text) ||
      authors.some((author) => /\beditorial board\b/i.test(author)),
    isObituary: isFiledAs(OBITUARY_SECTION) || readsAsObituary(title, text),
    isPressRelease:
      isFiledAs(RELEASE_SECTION) ||
      RELEASE_OPENING.test(opening) ||
      RELEASE_BYLINE.test([...authors, byline].join()) ||
      RELEASE_SERVICES.includes(credit?.name ?? ''),
    isNotice: isFiledAs(NOTICE_SECTION) || NOTICE_OPENING.test(opening),
  };
}
