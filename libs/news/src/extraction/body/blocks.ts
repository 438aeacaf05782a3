import { type Element, type Page, tagSet, tidy, UNREAD_TAGS } from '../html/element.js';
import { type Hint, hintsOf } from './hints.js';

/** A run of text that a browser sets apart: a paragraph, a heading, a list item or a table row. */
export interface Block {
  text: string;
  /** The share of the text that is inside links, and that is in italics. */
  linkShare: number;
  italicShare: number;
  /** Nothing but a picture stands between it and the block before. */
  followsImage: boolean;
  owner: Element;
}

/** A page as its blocks in reading order, and each element's hint by the element's index. */
export interface Layout {
  page: Page;
  blocks: Block[];
  hints: (Hint | undefined)[];
}

const INLINE_TAGS = tagSet(
  'a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd mark nobr q ruby s samp small span strike strong sub sup time tt u var wbr',
);
const MAX_INLINE_FURNITURE = 400;
const MAX_DATA_CELL = 150;

const HEADINGS = tagSet('h1 h2 h3 h4 h5 h6');

export const isHeading = ({ tag }: Element) => HEADINGS.has(tag);

class BlockReader {
  readonly blocks: Block[] = [];
  private text = '';
  private followsImage = false;
  private lengths = { all: 0, link: 0, italic: 0 };

  constructor(
    private readonly hints: Layout['hints'],
    private readonly apart: Set<Element>,
  ) {}

  read(element: Element, owner: Element, inLink: boolean, inItalics: boolean): void {
    for (const child of element.children) {
      if (typeof child === 'string') this.add(child, inLink, inItalics);
      else if (child.tag === 'br') this.flush(owner);
      else if (child.tag === 'img') this.followsImage ||= this.lengths.all === 0;
      else if (!UNREAD_TAGS.has(child.tag) && this.hints[child.index] !== 'withheld')
        this.readChild(child, owner, inLink, inItalics);
    }
  }

  flush(owner: Element): void {
    const { all, link, italic } = this.lengths;
    const text = all ? tidy(this.text) : '';
    if (text) {
      const { followsImage } = this;
      this.blocks.push({ text, linkShare: link / all, italicShare: italic / all, followsImage, owner });
      this.followsImage = false;
    }
    this.text = '';
    if (all) this.lengths = { all: 0, link: 0, italic: 0 };
  }

  private readChild(child: Element, owner: Element, inLink: boolean, inItalics: boolean): void {
    const { tag } = child;
    const isLink = inLink || (tag === 'a' && child.attributes.href !== undefined);
    const isItalic = inItalics || tag === 'em' || tag === 'i';
    const hint = this.hints[child.index];
    const isAside = hint !== undefined && hint !== 'body';
    const isApart = this.apart.size > 0 && this.apart.has(child);
    const isDataCell = !isApart && (tag === 'td' || tag === 'th') && child.textLength <= MAX_DATA_CELL;
    const isInline =
      !isApart && INLINE_TAGS.has(tag) && (!isAside || child.textLength < MAX_INLINE_FURNITURE);

    if (isDataCell) this.text += ' ';
    if (isDataCell || (isInline && (!isAside || this.isPartOfSentence(child, hint)))) {
      this.read(child, owner, isLink, isItalic);
    } else if (!isInline || this.lengths.all === 0) {
      this.flush(owner);
      this.read(child, child, isLink, isItalic);
      this.flush(child);
    }
  }

  /** A name or a date in the middle of a sentence is prose, whatever its class says. */
  private isPartOfSentence(child: Element, hint: Hint): boolean {
    return this.lengths.all > 0 && (hint === 'furniture' || child.tag === 'a') && child.textLength < 80;
  }

  private add(text: string, inLink: boolean, inItalics: boolean): void {
    const { length } = text.trim();
    this.text += text;
    this.lengths.all += length;
    if (inLink) this.lengths.link += length;
    if (inItalics) this.lengths.italic += length;
  }
}

/** `apart` elements begin and end a block, whatever their tag. */
export function layOut(page: Page, headline?: Element, apart: Element[] = []): Layout {
  const hints = hintsOf(page, headline);
  const reader = new BlockReader(hints, new Set(apart));
  reader.read(page.root, page.root, false, false);
  reader.flush(page.root);
  return { page, blocks: reader.blocks, hints };
}
