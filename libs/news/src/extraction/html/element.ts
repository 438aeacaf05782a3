export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  parent?: Element;
  children: (Element | string)[];
  /** Its place in document order, and that of its last descendant. */
  index: number;
  lastIndex: number;
  /** Characters of text inside it, not counting white space around text or scripts. */
  textLength: number;
}

export interface Page {
  root: Element;
  /** Every element in document order, the root first. */
  elements: Element[];
}

/** Their content is code or a fallback, never text that a reader sees. */
export const UNREAD_TAGS = tagSet('script style template svg iframe noembed noframes textarea select title');

export function tagSet(names: string): ReadonlySet<string> {
  return new Set(names.split(' '));
}

export function contains(ancestor: Element, element: Element): boolean {
  return ancestor.index <= element.index && element.index <= ancestor.lastIndex;
}

/** One line of text that is safe to store: no control characters, lone surrogates or invisible padding. */
export function tidy(text: string): string {
  return text
    .replace(/[^\P{Cc}\s]|[\p{Cs}\u00AD\u200B\u2060\uFEFF]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

const MAX_LABEL_NODES = 200;

/** The text of a small element, such as a headline or a byline. A large one is read only in part. */
export function labelText(element: Element, separator = ''): string {
  let text = '';
  let visited = 0;
  const read = (parent: Element) => {
    for (const child of parent.children) {
      if (++visited > MAX_LABEL_NODES) return;
      if (typeof child === 'string') text += child.slice(0, 2000);
      else if (!UNREAD_TAGS.has(child.tag)) {
        const gap = separator || (child.tag === 'br' ? ' ' : '');
        text += gap;
        read(child);
        text += gap;
      }
    }
  };
  read(element);
  return tidy(text);
}
