import type { Entity, Gazetteer, GazetteerEntry } from '../steps.js';
import { headCategory } from './categories.js';
import { foldWord, isCapitalised, type Token, tokenize } from './tokens.js';

const MAX_NAME_TOKENS = 12;
const MAX_KEY_CHARACTERS = 200;
const SAME_WORD = new Map([
  ['&', 'and'],
  ['saint', 'st'],
  ['mount', 'mt'],
]);

/** Punctuation adds nothing to a key, and neither do spaces: "Lambert's Café" is "lamberts cafe". */
function keyOf({ text }: Token): string {
  const word = foldWord(text);
  return SAME_WORD.get(word) ?? (/^[-.']$/.test(word) ? '' : word);
}

/** Equal for the spellings of one name. */
export function nameKey(name: string): string {
  return tokenize(name.replace(/^the /i, '')).map(keyOf).join('').slice(0, MAX_KEY_CHARACTERS);
}

/** A source's local names, matched whatever their letter case, accents and punctuation. */
export class NameList implements Gazetteer {
  private readonly entries = new Map<string, GazetteerEntry>();
  private readonly prefixes = new Set<string>();

  constructor(entries: Iterable<GazetteerEntry>) {
    for (const entry of entries) {
      const keys = tokenize(entry.name.replace(/^the /i, '')).map(keyOf);
      if (keys.length > MAX_NAME_TOKENS) continue;
      let key = '';
      for (const part of keys) this.prefixes.add((key += part));
      // Source lists repeat every name in their column of places, so any other category says more.
      if (entry.category !== 'place') this.entries.set(key, entry);
      else if (!this.entries.has(key))
        this.entries.set(key, { ...entry, category: headCategory(entry.name) ?? 'place' });
    }
  }

  find(text: string): Entity[] {
    const tokens = tokenize(text);
    const found: Entity[] = [];
    for (const [first, token] of tokens.entries()) {
      if (token.start < (found.at(-1)?.end ?? 0) || !(isCapitalised(token.text) || /^\d/.test(token.text)))
        continue;
      const match = this.longestFrom(tokens, first);
      if (!match) continue;
      const { entry, end } = match;
      const mention = text.slice(token.start, end);
      if (!/\p{Lu}/u.test(mention)) continue;
      found.push({
        text: mention,
        category: entry.category,
        start: token.start,
        end,
        gazetteerName: entry.name,
      });
    }
    return found;
  }

  private longestFrom(tokens: Token[], first: number): { entry: GazetteerEntry; end: number } | undefined {
    let key = '';
    let longest;
    for (const token of tokens.slice(first, first + MAX_NAME_TOKENS)) {
      const part = keyOf(token);
      if ((key && token.opensSentence) || !this.prefixes.has((key += part))) break;
      const entry = part && this.entries.get(key);
      if (entry) longest = { entry, end: token.end };
    }
    return longest;
  }
}
