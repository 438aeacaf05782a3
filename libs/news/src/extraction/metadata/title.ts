import { comparable } from '../body/prose.js';
import { type Element, labelText, type Page } from '../html/element.js';
import { type Declarations, plainText } from './declarations.js';

export interface Title {
  title: string | null;
  /** The element that shows it. */
  headline?: Element;
  /** The `<title>` as it stands. */
  windowTitle: string;
}

const SEPARATOR = /\s(?:[|–—»·•-]|::)\s/;
const MAX_HEADLINE_LENGTH = 300;
const MAX_HEADINGS = 300;

/** "Council votes | News | The Herald" is "Council votes". A dash goes only with the site's own name. */
function withoutSiteName(title: string, siteNames: string[]): string {
  const isSite = (part: string) => siteNames.includes(comparable(part));
  const parts = title.split(SEPARATOR);
  if (parts.length < 2) return title;
  let rest = title;
  if (isSite(parts.at(-1)!)) rest = rest.slice(0, -parts.at(-1)!.length).replace(/\s\S+\s$/, '');
  else if (isSite(parts[0]!)) rest = rest.slice(parts[0]!.length).replace(/^\s\S+\s/, '');
  return rest.split(' | ').reduce((longest, part) => (part.length > longest.length ? part : longest));
}

export function findTitle(page: Page, declarations: Declarations): Title {
  const titleElement = page.elements.find(({ tag, parent }) => tag === 'title' && parent?.tag !== 'svg');
  const windowTitle = (titleElement && plainText(labelText(titleElement))) ?? '';
  const siteNames = declarations.siteNames.map(comparable);
  const declared = [
    plainText(declarations.article?.headline),
    ...declarations.all('og:title', 'twitter:title'),
    windowTitle,
  ]
    .filter((title): title is string => Boolean(title))
    .map((title) => withoutSiteName(title, siteNames))
    .filter((title) => !siteNames.includes(comparable(title)));
  const keys = declared.map(comparable);

  const headings = page.elements
    .filter(
      ({ tag, textLength }) =>
        (tag === 'h1' || tag === 'h2' || tag === 'h3') && textLength > 0 && textLength < MAX_HEADLINE_LENGTH,
    )
    .slice(0, MAX_HEADINGS)
    .map((element) => ({ element, text: labelText(element) }))
    .filter(({ text }) => text && !siteNames.includes(comparable(text)))
    .sort((a, b) => a.element.tag.localeCompare(b.element.tag));
  const shown = headings.find(({ text }) => {
    const key = comparable(text);
    return keys.some(
      (title) => title.includes(key) && key.length >= title.length * (title.startsWith(key) ? 0.3 : 0.5),
    );
  });
  if (shown) return { title: shown.text, headline: shown.element, windowTitle };

  // A headline may be worded for readers and the title for search engines. A logo is short.
  const main = headings.find(
    ({ element, text }) => element.tag === 'h1' && (!declared.length || text.length > 20),
  );
  const isOnlyWindowTitle =
    declared.length === 1 && windowTitle.includes(declared[0]!) && !declarations.first('og:title');
  const title = isOnlyWindowTitle ? (main?.text ?? declared[0]) : (declared[0] ?? main?.text);
  return { title: title ?? null, headline: main?.element, windowTitle };
}
