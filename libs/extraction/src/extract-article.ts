import { layOut } from './body/blocks.js';
import { findContainer } from './body/find-container.js';
import { selectBlocks } from './body/select-blocks.js';
import { parsePage } from './html/parse-page.js';
import { creditArea, findAuthors, findPublishedAt } from './metadata/credits.js';
import { Declarations } from './metadata/declarations.js';
import { findCanonicalUrl, findLanguage } from './metadata/identity.js';
import { findTitle } from './metadata/title.js';
import { isPaywallNotice, isScrambled, type Judgement, judgePage } from './verdict.js';

export interface ExtractedArticle extends Judgement {
  title: string | null;
  authors: string[];
  publishedAt: Date | null;
  /** Paragraphs, with a blank line between them. Unless the verdict is `article`, it is only what the page showed. */
  text: string;
  language: string | null;
  canonicalUrl: string | null;
}

/** Reads a page as a news article. Makes no request and runs no script. Throws `PageLimitError` past a limit. */
export function extractArticle(html: string, url?: string): ExtractedArticle {
  const page = parsePage(html);
  const declarations = new Declarations(page);
  const titles = findTitle(page, declarations);
  const { title, headline } = titles;

  const whole = layOut(page);
  const layout = { ...whole, blocks: whole.blocks.filter((block) => !isScrambled(block)) };
  const description = declarations.first('og:description', 'description');
  const container = findContainer(layout, { headline, description });
  const body = selectBlocks(layout, container, title).filter((block) => !isPaywallNotice(block));
  const text = body.map((block) => block.text).join('\n\n');

  const area = creditArea(layout, headline ?? container, container);
  const canonicalUrl = findCanonicalUrl(page, declarations, url);
  const publishedAt = findPublishedAt(declarations, area, url ?? canonicalUrl ?? undefined);
  const hasWithheldText = layout.blocks.length < whole.blocks.length || layout.hints.includes('withheld');
  return {
    title,
    authors: findAuthors(declarations, area),
    publishedAt,
    text,
    language: findLanguage(page, declarations, text),
    canonicalUrl,
    ...judgePage({
      ...titles,
      layout,
      declarations,
      container,
      body,
      hasWithheldText,
      hasDate: publishedAt !== null,
    }),
  };
}
