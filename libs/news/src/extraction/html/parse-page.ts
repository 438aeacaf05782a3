import { SluiceError } from '@sluice/platform/errors';
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { type Element, type Page, tagSet, UNREAD_TAGS } from './element.js';

export const PAGE_LIMITS = { bytes: 20 * 2 ** 20, elements: 250_000, depth: 1500 } as const;

/** The page is past a stated limit. Trying again cannot help. */
export class PageLimitError extends SluiceError {
  override readonly name = 'PageLimitError';
}

const VOID_TAGS = tagSet('area base br col embed frame hr img input link meta param source track wbr');
const RAW_TEXT_TAGS = tagSet('script style');
const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const ENDS_PARAGRAPH = `${HEADINGS} p div section article aside header footer main nav ul ol dl table blockquote pre figure form hr`;

/** The open tags that each start tag closes. */
const IMPLIED_ENDS = new Map<string, ReadonlySet<string>>([
  ...ENDS_PARAGRAPH.split(' ').map((tag) => [tag, tagSet('p')] as const),
  ...Object.entries({
    li: 'li p',
    dd: 'dd dt p',
    dt: 'dd dt p',
    td: 'td th p',
    th: 'td th p',
    tr: 'tr td th p',
    a: 'a',
  }).map(([tag, ends]) => [tag, tagSet(ends)] as const),
]);

// Browsers keep what follows a stray `</body>` where it was, and so must we.
const UNSTRUCTURED_TAGS = tagSet('html head body');
const KEPT_ATTRIBUTES = tagSet(
  'class id role style hidden aria-hidden href rel itemprop itemtype name property content http-equiv lang type datetime data-testid data-component',
);

/**
 * Builds a tree from htmlparser2's tokens. That library's own builder searches its stack at each end tag,
 * which is quadratic on deep markup; this one counts the open tags instead.
 */
class TreeBuilder implements TokenizerCallbacks {
  readonly root: Element = {
    tag: 'html',
    attributes: {},
    children: [],
    index: 0,
    lastIndex: 0,
    textLength: 0,
  };
  readonly elements = [this.root];
  private current = this.root;
  private depth = 0;
  private readonly openCounts = new Map<string, number>();
  private tag = '';
  private attributes: Element['attributes'] = {};
  private attribute?: string;
  private value = '';

  constructor(
    private readonly html: string,
    private readonly isVerbatim: boolean,
  ) {}

  onopentagname(start: number, end: number): void {
    this.tag = this.html.slice(start, end).toLowerCase();
    this.attributes = {};
  }

  onattribname(start: number, end: number): void {
    const name = this.html.slice(start, end).toLowerCase();
    this.attribute = this.isVerbatim || KEPT_ATTRIBUTES.has(name) ? name : undefined;
    this.value = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.attribute) this.value += this.html.slice(start, end);
  }

  onattribend(): void {
    if (this.attribute)
      this.attributes[this.attribute] ??= this.value.includes('&')
        ? decodeHTMLAttribute(this.value)
        : this.value;
  }

  onopentagend(): void {
    this.open(VOID_TAGS.has(this.tag));
  }

  onselfclosingtag(): void {
    this.open(VOID_TAGS.has(this.tag) || this.tag === 'svg' || this.isOpen('svg') || this.isOpen('math'));
  }

  onclosetag(start: number, end: number): void {
    const tag = this.html.slice(start, end).toLowerCase();
    if (this.isOpen(tag) && tag !== 'body') {
      while (this.close() !== tag);
    } else if (tag === 'br' || tag === 'p') {
      [this.tag, this.attributes] = [tag, {}];
      this.open(true);
    }
  }

  ontext(start: number, end: number): void {
    const text = this.html.slice(start, end);
    this.addText(!RAW_TEXT_TAGS.has(this.current.tag) && text.includes('&') ? decodeHTML(text) : text);
  }

  onend(): void {
    while (this.depth > 0) this.close();
    this.root.lastIndex = this.elements.length - 1;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private isOpen(tag: string): boolean {
    return (this.openCounts.get(tag) ?? 0) > 0;
  }

  private addText(text: string): void {
    const { children } = this.current;
    if (typeof children.at(-1) === 'string') children[children.length - 1] += text;
    else children.push(text);
    this.current.textLength += text.trim().length;
  }

  private open(isEmpty: boolean): void {
    const { tag, attributes } = this;
    if (UNSTRUCTURED_TAGS.has(tag)) {
      if (tag !== 'head') Object.assign(this.root.attributes, attributes);
      if (!this.isVerbatim || tag === 'html' || this.openCounts.has(tag)) return;
      while (this.isOpen('head')) this.close();
    }
    const ends = IMPLIED_ENDS.get(tag);
    while (ends?.has(this.current.tag)) this.close();

    const index = this.elements.length;
    if (index > PAGE_LIMITS.elements) {
      throw new PageLimitError(`The page has more than the limit of ${PAGE_LIMITS.elements} elements.`);
    }
    const element = {
      tag,
      attributes,
      parent: this.current,
      children: [],
      index,
      lastIndex: index,
      textLength: 0,
    };
    this.elements.push(element);
    this.current.children.push(element);
    if (isEmpty) return;

    if (++this.depth > PAGE_LIMITS.depth) {
      throw new PageLimitError(`The page nests elements deeper than the limit of ${PAGE_LIMITS.depth}.`);
    }
    this.openCounts.set(tag, (this.openCounts.get(tag) ?? 0) + 1);
    this.current = element;
  }

  private close(): string {
    const element = this.current;
    element.lastIndex = this.elements.length - 1;
    this.current = element.parent!;
    if (!UNREAD_TAGS.has(element.tag)) this.current.textLength += element.textLength;
    this.openCounts.set(element.tag, this.openCounts.get(element.tag)! - 1);
    this.depth--;
    return element.tag;
  }
}

/** `isVerbatim` keeps `head`, `body` and every attribute, which selectors need and the general rules do not. */
export function parsePage(html: string, { isVerbatim = false } = {}): Page {
  if (html.length > PAGE_LIMITS.bytes) {
    throw new PageLimitError(`The page is larger than the limit of ${PAGE_LIMITS.bytes / 2 ** 20} MB.`);
  }
  const builder = new TreeBuilder(html, isVerbatim);
  // It skips through text much faster when it need not look for entities, which few texts and values have.
  const tokenizer = new Tokenizer({ decodeEntities: false }, builder);
  tokenizer.write(html);
  tokenizer.end();
  return { root: builder.root, elements: builder.elements };
}
