import { Parser } from 'htmlparser2';
import { ListingError } from './listing.js';

const MAX_ELEMENT_DEPTH = 256;

export interface XmlElement {
  /** Lower case, with any prefix. */
  name: string;
  /** The name without its prefix. */
  localName: string;
  attributes: Record<string, string>;
  /** Its own text, and that of the markup inside it. */
  text: string;
  children: XmlElement[];
}

/** Takes a document in pieces. */
export interface TextSink<Result> {
  write(text: string): void;
  end(): Result;
}

export interface XmlVisitor {
  /** Whether an element with this local name is a record, such as `item` or `url`. */
  isRecord(localName: string): boolean;
  onRecord(record: XmlElement): void;
  /** Elements outside any record, as they open. Their text fills in later. */
  onContainer(element: XmlElement): void;
}

const MAX_TEXT_LENGTH = 10_000;
/** For the elements in which a feed gives a whole story. */
export const MAX_STORY_LENGTH = 500_000;
const MAX_CHILDREN = 500;

const hasRoom = ({ localName, text }: XmlElement) =>
  text.length < (localName === 'encoded' || localName === 'content' ? MAX_STORY_LENGTH : MAX_TEXT_LENGTH);

/**
 * Walks XML one record at a time, so no tree of the whole document is built. It forgives what real feeds
 * get wrong, and it never reads a DTD, so declared entities are not expanded.
 */
export function xmlRecordReader(visitor: XmlVisitor): TextSink<{ isCutShort: boolean }> {
  const open: XmlElement[] = [];
  let recordDepth = -1;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (open.length >= MAX_ELEMENT_DEPTH) {
          throw new ListingError(`its elements nest deeper than the limit of ${MAX_ELEMENT_DEPTH}`);
        }
        const element = {
          name,
          localName: name.slice(name.indexOf(':') + 1),
          attributes,
          text: '',
          children: [],
        };
        const siblings = open.at(-1)?.children ?? [];
        if (recordDepth >= 0) {
          if (siblings.length < MAX_CHILDREN) siblings.push(element);
        } else if (visitor.isRecord(element.localName)) recordDepth = open.length;
        else visitor.onContainer(element);
        open.push(element);
      },
      ontext(text) {
        const own = open.at(-1);
        const field = recordDepth >= 0 ? open[recordDepth + 1] : undefined;
        if (own && hasRoom(own)) own.text += text;
        if (field && field !== own && hasRoom(field)) field.text += text;
      },
      onclosetag() {
        const element = open.pop();
        if (!element || open.length !== recordDepth) return;
        recordDepth = -1;
        // A record that the end of the file cut short may hold half an address.
        if (!hasEnded) visitor.onRecord(element);
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  let hasEnded = false;
  return {
    write: (text) => parser.write(text),
    end() {
      const isCutShort = open.length > 0;
      hasEnded = true;
      parser.end();
      return { isCutShort };
    },
  };
}

/** The texts of an element's children with these names, in the order of the names. */
export function childTexts(element: XmlElement | undefined, ...names: string[]): string[] {
  const children = element?.children ?? [];
  return names
    .flatMap((name) => [
      ...children.filter((child) => child.name === name),
      ...children.filter((child) => child.name !== name && child.localName === name),
    ])
    .map((child) => child.text.trim())
    .filter(Boolean);
}

/** The first value that `read` makes something of. */
export function firstReadable<T>(
  texts: (string | undefined)[],
  read: (text: string) => T | null | undefined,
): T | null {
  for (const text of texts) {
    const value = text ? read(text) : undefined;
    if (value != null) return value;
  }
  return null;
}
