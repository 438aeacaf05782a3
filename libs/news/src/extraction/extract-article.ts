import { type Block, layOut } from './body/blocks.js';
import { findContainer } from './body/find-container.js';
import { selectBlocks } from './body/select-blocks.js';
import { parsePage } from './html/parse-page.js';
import { creditArea, findAuthors, findByline, findPublishedAt } from './metadata/credits.js';
import { Declarations } from './metadata/declarations.js';
import { findCanonicalUrl, findLanguage } from './metadata/identity.js';
import { findTitle } from './metadata/title.js';
import { type Evidence, MIN_ARTICLE } from './verdict/evidence.js';
import { type Judgement, judgePage } from './verdict/judge-page.js';
import { isPaywallNotice, isScrambled } from './verdict/paywall.js';

export interface ExtractedArticle extends Judgement {
  title: string | null;
  authors: string[];
  /** The page's bylines as written, one a line. */
  byline: string | null;
  publishedAt: Date | null;
  /** Paragraphs, with a blank line between them. Unless the verdict is `article`, it is only what the page showed. */
  text: string;
  language: string | null;
  canonicalUrl: string | null;
}

const joined = (blocks: Block[]) => blocks.map(({ text }) => text).join('\n\n');

/** A free article that a script would draw is often whole in the page's JSON-LD. */
function declaredBody(declarations: Declarations): string {
  const source = declarations.article?.articleBody;
  if (typeof source !== 'string' || declarations.isMarkedAsPaid) return '';
  const { blocks } = layOut(parsePage(source.includes('</p>') ? source : source.replace(/\n+/g, '<br>')));
  return blocks.some(isScrambled) ? '' : joined(blocks);
}

function judgedText(evidence: Evidence): Judgement & { text: string } {
  const shown = { text: joined(evidence.body), ...judgePage(evidence) };
  const isBlank = shown.verdict === 'needs_javascript' || shown.verdict === 'not_article';
  const text = isBlank ? declaredBody(evidence.declarations) : '';
  if (text.length < Math.max(MIN_ARTICLE, shown.text.length)) return shown;
  return { text, verdict: 'article', reason: 'the page declares its text in JSON-LD' };
}

/** Reads a page as a news article. Makes no request and runs no script. Throws `PageLimitError` past a limit. */
export function extractArticle(html: string, url?: string): ExtractedArticle {
  const page = parsePage(html);
  const declarations = new Declarations(page);
  const titles = findTitle(page, declarations);
  const { title, headline } = titles;

  const whole = layOut(page);
  const layout = { ...whole, blocks: whole.blocks.filter((block) => !isScrambled(block)) };
  const hasWithheldText = layout.blocks.length < whole.blocks.length || layout.hints.includes('withheld');
  const description = declarations.first('og:description', 'description');
  const container = findContainer(layout, { headline, description });
  const body = selectBlocks(layout, container, title).filter((block) => !isPaywallNotice(block));

  const area = creditArea(layout, headline ?? container, container);
  const canonicalUrl = findCanonicalUrl(page, declarations, url);
  const publishedAt = findPublishedAt(declarations, area, url ?? canonicalUrl ?? undefined);
  const hasDate = publishedAt !== null;
  const { text, verdict, reason } = judgedText({
    ...titles,
    layout,
    declarations,
    container,
    body,
    hasWithheldText,
    hasDate,
  });
  const authors = findAuthors(declarations, area);
  return {
    title,
    authors,
    byline: findByline(declarations, area),
    publishedAt,
    text,
    language: findLanguage(page, declarations, text),
    canonicalUrl,
    verdict,
    reason,
  };
}
