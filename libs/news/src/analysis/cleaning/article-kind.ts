import type { ArticleText } from '../steps.js';

export interface PublishedArticle extends ArticleText {
  url: string;
  authors: string[];
  /** The page's bylines as written, one a line. */
  byline?: string | null;
}

export interface ArticleKind {
  /** The agency or syndicate that supplied the piece, or null for the outlet's own. */
  wireService: string | null;
  isOpinion: boolean;
  isObituary: boolean;
}

/** Each service, the ways that it is credited, and its own site, where its pieces are not wire. */
const SERVICES: [name: string, credit: string, site: string][] = [
  ['Associated Press', 'AP|Associated Press', 'apnews.com'],
  ['Reuters', '(?:Thomson )?Reuters', 'reuters.com'],
  ['AFP', 'AFP|Agence France-Presse', 'afp.com'],
  ['UPI', 'UPI|United Press International', 'upi.com'],
  ['CNN', 'CNN(?: Newsource| Wire)?|Cable News Network', 'cnn.com'],
  ['Bloomberg', 'Bloomberg(?: News)?', 'bloomberg.com'],
  ['NPR', 'NPR', 'npr.org'],
  ['Tribune News Service', 'TNS|Tribune News Service|Tribune Content Agency', 'tribunecontentagency.com'],
  ['Gray News', 'Gray News', 'graymedia.com'],
  ['Nexstar', 'NEXSTAR|Nexstar Media Wire', 'nexstar.tv'],
  ['States Newsroom', 'States Newsroom', 'statesnewsroom.com'],
  ['Stacker', 'Stacker', 'stacker.com'],
  ['The Conversation', 'The Conversation', 'theconversation.com'],
  ['The Center Square', 'Center Square', 'thecentersquare.com'],
  ['KFF Health News', 'KFF Health News|Kaiser Health News', 'kffhealthnews.org'],
  ['PR Newswire', 'PR ?Newswire', 'prnewswire.com'],
  ['Business Wire', 'Business Wire', 'businesswire.com'],
];

const WIRE_RULES = SERVICES.map(([name, credit, site]) => ({
  name,
  site,
  // Only named services count, so a station's own dateline, such as (KMIZ), is no credit.
  dateline: new RegExp(
    String.raw`^(?:[^\n()]{0,60}\((?:the )?(?:${credit})(?:/\w{2,12})?\) ?[-–—―:]|\((?:the )?(?:${credit})\))`,
    'im',
  ),
  byline: new RegExp(
    String.raw`(?:^|[,/|(–—-] ?|\b(?:by|for|of|via) )(?:the )?(?:${credit})(?: (?:\w+ ){0,2}(?:writers?|staff|reporter))?\)?$|^(?:\S+ ){2,8}(?:${credit})$`,
    'i',
  ),
  copyright: new RegExp(String.raw`(?:copyright|©)[ ©\d,]{0,12}(?:the )?(?:${credit})\b`, 'i'),
}));

const EDGE_CHARACTERS = 500;
const PICTURE_CREDIT = /\b(?:photos?|photograph|images?)\b/i;
const WIRE_PATH = /\/(?:ap|wire|wires|apnews|cnn(?:-[\w-]{1,30})?(?=\/.)|reuters)\//i;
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

function wireServiceOf({ text, authors, byline }: PublishedArticle, url: URL | null): string | null {
  const opening = text.slice(0, EDGE_CHARACTERS);
  const closing = text.slice(-EDGE_CHARACTERS);
  const bylines = [
    ...authors,
    ...(byline?.split('\n') ?? []),
    ...opening.split('\n').filter((line) => /^by .{0,100}$/i.test(line)),
  ].filter((line) => !PICTURE_CREDIT.test(line));
  const credited = WIRE_RULES.find(
    (rule) =>
      rule.dateline.test(opening) ||
      rule.copyright.test(closing) ||
      bylines.some((line) => rule.byline.test(line.trim())),
  );
  if (credited) return `.${url?.hostname}`.endsWith(`.${credited.site}`) ? null : credited.name;
  return WIRE_PATH.test(url?.pathname ?? '') ? 'unnamed' : null;
}

/** Reads the original text, since a wire's copyright line is among the first things that cleaning removes. */
export function kindOf(article: PublishedArticle): ArticleKind {
  const url = URL.canParse(article.url) ? new URL(article.url) : null;
  const path = url?.pathname ?? '';
  const title = article.title.trim();
  return {
    wireService: wireServiceOf(article, url),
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
