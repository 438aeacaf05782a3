import type { Recipe } from '@sluice/contracts';
import { readRecipe } from '@sluice/news/control';
import { describeError, UsageError } from '@sluice/platform/errors';
import { decodeFile } from '@sluice/platform/files';
import { parse } from 'yaml';
import { readInputFile } from '../inspect/inputs.js';

const MAX_RECIPE_BYTES = 2 ** 20;

/** A recipe in JSON or YAML: a file's, or the text itself if it starts with a brace. */
export async function readRecipeFile(file: string): Promise<Recipe> {
  let input: unknown;
  try {
    input = parse(file.startsWith('{') ? file : decodeFile(await readInputFile(file, MAX_RECIPE_BYTES)));
  } catch (error) {
    throw new UsageError(`Cannot read the recipe ${file}: ${describeError(error)}`);
  }
  // In YAML an unquoted "#story" is a comment, and would leave its key empty without a word.
  const [empty] = Object.entries(input ?? {}).find(([, value]) => value === null) ?? [];
  if (empty)
    throw new UsageError(
      `The recipe's "${empty}" has no value. Put a selector that starts with # in quotes.`,
    );
  return readRecipe(input);
}
