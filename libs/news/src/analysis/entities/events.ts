import type { Entity } from '../steps.js';
import { headCategory } from './categories.js';
import { isCapitalised, type Token } from './tokens.js';

const MAX_EVENT_TOKENS = 7;
const LEADING_WORD =
  /^(?:the|an?|at|in|on|for|this|that|last|next|each|every|one|during|after|before|his|her|their)$/i;
/** A longer run after "Fair" or "Day" names something else, such as the Fair Housing Act. */
const continuesName = (token?: Token) =>
  !!token && !token.opensLine && isCapitalised(token.text) && !/day$/.test(token.text);

/** No training set marks events, so they are capitalised runs that end in an event's head word. */
export function findEvents(text: string, tokens: Token[]): Entity[] {
  const events: Entity[] = [];
  tokens.forEach((head, last) => {
    if (!isCapitalised(head.text) || continuesName(tokens[last + 1])) return;
    let first = last;
    while (last - first < MAX_EVENT_TOKENS && !tokens[first]!.opensLine) {
      const before = tokens[first - 1]!.text;
      const joins = /^(?:of|&|-|['’]s)$/.test(before) && isCapitalised(tokens[first - 2]?.text ?? '');
      if (!joins && (!isCapitalised(before) || LEADING_WORD.test(before))) break;
      first--;
    }
    const { start } = tokens[first]!;
    const name = text.slice(start, head.end);
    if (headCategory(name) === 'event') events.push({ text: name, category: 'event', start, end: head.end });
  });
  return events;
}
