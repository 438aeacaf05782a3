import { compile, type Options } from 'css-select';
import type { Element, Page } from '../html/element.js';
import { PageLimitError } from '../html/parse-page.js';

type Node = Element | string;
type Adapter = NonNullable<Options<Node, Element>['adapter']>;

/** About half a second. Selectors can backtrack, so their steps through the tree are counted. */
const MAX_STEPS = 10_000_000;

function countingAdapter(spend: (steps: number) => void): Adapter {
  const counted = <T>(result: T, steps = 1) => (spend(steps), result);
  const children = (node?: Node) =>
    typeof node === 'object' ? counted(node.children, 1 + node.children.length) : [];
  const parent = (node: Node) => counted((typeof node === 'object' && node.parent) || null);
  const getText = (node: Node): string =>
    typeof node === 'string' ? counted(node, node.length) : children(node).map(getText).join('');
  const attribute = ({ attributes }: Element, name: string) => {
    const value = Object.hasOwn(attributes, name) ? attributes[name] : undefined;
    return counted(value, 1 + ((value?.length ?? 0) >> 4));
  };
  return {
    isTag: (node): node is Element => counted(typeof node === 'object'),
    getName: ({ tag }) => counted(tag),
    getAttributeValue: attribute,
    hasAttrib: (element, name) => attribute(element, name) !== undefined,
    getChildren: children,
    getParent: parent,
    getSiblings: (node) => children(parent(node) ?? undefined),
    getText,
    removeSubsets: (nodes) => nodes,
  };
}

/** Throws if the text is no CSS selector. */
export function checkSelector(selector: string): void {
  if (!selector.trim()) throw new Error('it is empty');
  if (/[>+~]\s*$/.test(selector)) throw new Error('it ends in a combinator');
  compile(selector, { adapter: countingAdapter(() => {}) });
}

/** A function that gives the elements which a selector matches, in document order. All its calls share one budget. */
export function selectorFor(page: Page): (selector: string) => Element[] {
  let steps = 0;
  return (selector) => {
    const adapter = countingAdapter((more) => {
      if ((steps += more) > MAX_STEPS)
        throw new PageLimitError(`The selector "${selector}" takes too many steps on this page.`);
    });
    return page.elements.filter(compile(selector, { adapter }));
  };
}
