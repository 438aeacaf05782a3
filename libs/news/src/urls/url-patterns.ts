import type { Recipe } from '@sluice/contracts';
import { RE2JS } from 're2js';

const MAX_PROGRAM_SIZE = 2000;
const MAX_COMPILED = 5000;

const compiled = new Map<string, RE2JS>();

/** RE2 never backtracks, so no pattern can hang a worker. Throws if the text is no pattern. */
export function compilePattern(text: string): RE2JS {
  const known = compiled.get(text);
  if (known) return known;
  if (!text) throw new Error('it is empty');
  const pattern = RE2JS.compile(text, RE2JS.CASE_INSENSITIVE);
  if (pattern.programSize() > MAX_PROGRAM_SIZE) throw new Error('it repeats too much');
  if (compiled.size >= MAX_COMPILED) compiled.clear();
  compiled.set(text, pattern);
  return pattern;
}

/** Whether a recipe takes or leaves an address, or undefined if it has no opinion. `^/` anchors a pattern at the path. */
export function recipeTakes(recipe: Recipe | null | undefined, url: string): boolean | undefined {
  if (!recipe?.include?.length && !recipe?.exclude?.length) return undefined;
  const path = url.slice(url.indexOf('/', url.indexOf('//') + 2));
  const matches = (text: string) =>
    compilePattern(text)
      .matcher(text.startsWith('^/') ? path : url)
      .find();
  if (recipe.exclude?.some(matches)) return false;
  return recipe.include?.length ? recipe.include.some(matches) : undefined;
}
