import { type Element, labelText, type Page, scriptText, tidy } from '../html/element.js';
import { parsePage } from '../html/parse-page.js';

export type LinkedData = Record<string, unknown>;

const ARTICLE_TYPE = /Article$|Posting$|^Report$|^Review$/;
const MAX_LINKED_DATA_LENGTH = 1_000_000;
const MAX_LINKED_NODES = 2000;
const MAX_FIELD_LENGTH = 1000;

export const isObject = (value: unknown): value is LinkedData => typeof value === 'object' && value !== null;

function parseLeniently(script: Element): unknown {
  const source = scriptText(script);
  if (source.length > MAX_LINKED_DATA_LENGTH) return undefined;
  const start = source.search(/[{[](?!CDATA)(?<!CDATA\[)/);
  const end = source.replace(/\]\]>/, '').search(/[}\]][^}\]]*$/);
  try {
    // Publishers wrap it in CDATA and leave raw line breaks in its strings.
    return JSON.parse(source.slice(start, end + 1).replace(/[\n\r\t]/g, ' '));
  } catch {
    return undefined;
  }
}

export function typesOf(node: LinkedData): string[] {
  return [node['@type']].flat().filter((type) => typeof type === 'string');
}

/** A field as one plain line. Publishers leave entities and tags in them. */
export function plainText(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const text = value.slice(0, MAX_FIELD_LENGTH);
  return (/&#?\w+;|<\/\w/.test(text) ? labelText(parsePage(text).root) : tidy(text)) || undefined;
}

/** What a page declares about itself in meta tags and JSON-LD. */
export class Declarations {
  /** The top-level JSON-LD nodes. */
  readonly nodes: LinkedData[];
  readonly article?: LinkedData;
  private readonly metas = new Map<string, string[]>();

  constructor(page: Page) {
    const queue: unknown[] = [];
    for (const element of page.elements) {
      if (element.tag !== 'script' && element.tag !== 'meta') continue;
      const { property, name, itemprop, content, type } = element.attributes;
      if (element.tag === 'script' && type?.includes('ld+json')) queue.push(parseLeniently(element));
      if (element.tag !== 'meta' || !content) continue;
      for (const key of new Set([property, name, itemprop, element.attributes['http-equiv']])) {
        if (key) this.addMeta(key.toLowerCase(), content);
      }
    }
    for (let at = 0; at < queue.length && queue.length < MAX_LINKED_NODES; at++) {
      const node = queue[at];
      if (Array.isArray(node)) queue.push(...node.slice(0, 100));
      else if (isObject(node)) queue.push(...[node['@graph'], node.mainEntity].filter(isObject));
    }
    this.nodes = queue.filter(isObject).filter((node) => !Array.isArray(node));
    this.article = this.nodes.find((node) => typesOf(node).some((type) => ARTICLE_TYPE.test(type)));
  }

  /** The values of the named meta tags, in the order of the names. */
  all(...names: string[]): string[] {
    return names.flatMap((name) => this.metas.get(name) ?? []).flatMap((value) => plainText(value) ?? []);
  }

  first(...names: string[]): string | undefined {
    return this.all(...names)[0];
  }

  /** The names of the people or organisations in a JSON-LD field, following `@id` references. */
  names(field: unknown): string[] {
    return [field]
      .flat()
      .slice(0, 50)
      .flatMap((value) => {
        if (!isObject(value)) return [value];
        const id = value['@id'];
        return value.name ?? this.nodes.find((node) => id && node['@id'] === id && node.name)?.name;
      })
      .flatMap((name) => plainText(name) ?? []);
  }

  get siteNames(): string[] {
    return [...this.all('og:site_name', 'application-name'), ...this.names(this.article?.publisher)];
  }

  get isLiveBlog(): boolean {
    return this.nodes.some((node) => typesOf(node).includes('LiveBlogPosting'));
  }

  get isMarkedAsPaid(): boolean {
    const isFree = this.article?.isAccessibleForFree;
    return (
      isFree === false ||
      plainText(isFree)?.toLowerCase() === 'false' ||
      this.first('article:content_tier') === 'locked'
    );
  }

  private addMeta(key: string, content: string): void {
    const values = this.metas.get(key) ?? [];
    if (values.length < 20) this.metas.set(key, [...values, content]);
  }
}
