import type { Recipe } from '@sluice/contracts';
import { type Element, labelText, type Page, removeElements } from '../html/element.js';
import { selectorFor } from './select.js';

export type Selectors = Pick<Recipe, 'body' | 'title' | 'author' | 'date' | 'remove'>;

/** What a recipe's selectors found. A field that they did not find is left to the general rules. */
export interface RecipeFields {
  body: Element[];
  title?: string;
  bylines: string[];
  dates: string[];
  /** The names of the selectors that matched nothing. */
  unmatched: string[];
}

const FIELDS = ['body', 'title', 'author', 'date'] as const;
const MAX_VALUES = 20;

export const hasSelectors = (recipe?: Selectors | null): recipe is Selectors =>
  FIELDS.some((field) => recipe?.[field]) || Boolean(recipe?.remove?.length);

/** Reads the fields, and takes what the recipe removes out of the page. A byline may be both read and removed. */
export function applyRecipe(page: Page, recipe: Selectors): RecipeFields {
  const select = selectorFor(page);
  const [body = [], title, author, date] = FIELDS.map((field) =>
    recipe[field] ? select(recipe[field]) : [],
  );
  const values = (elements: Element[] = [], gap = '') =>
    elements
      .slice(0, MAX_VALUES)
      .map((element) => element.attributes.datetime ?? element.attributes.content ?? labelText(element, gap))
      .filter(Boolean);
  const found = [body, title, author, date];
  const fields = {
    title: values(title)[0],
    bylines: values(author, ' | '),
    dates: values(date, ' '),
    unmatched: FIELDS.filter((field, at) => recipe[field] && found[at]!.length === 0),
  };
  removeElements(page, new Set(recipe.remove?.flatMap((selector) => select(selector))));
  return { ...fields, body: body.filter((element) => page.elements[element.index] === element) };
}
