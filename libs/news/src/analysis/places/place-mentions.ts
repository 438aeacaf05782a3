// Finds the words of a text that could name a place, with what the words around them say.
import { isCapitalised, type Token, tokenize } from '../entities/tokens.js';
import type { County } from './counties.js';
import { placeGazetteer, type Town } from './gazetteer.js';
import { placeKey } from './geography.js';
import { type State, stateNamed } from './states.js';

export interface Mention {
  text: string;
  key: string;
  start: number;
  end: number;
  towns: Town[];
  counties: County[];
  isCalledCounty: boolean;
  /** The state or country that the words themselves may name. */
  region?: State | 'abroad';
  /** The state that follows, as in "Paris, Mo.". */
  inState?: State;
  isDateline: boolean;
  opensSentence: boolean;
  wordBefore: string;
  wordAfter: string;
  /** Whether a capitalised word stands right before, in the same sentence. */
  continuesName: boolean;
}

const MAX_NAME_TOKENS = 5;
const DATELINE_REACH = 400;
const INNER_WORD = /^(?:[-.]|['’][sS]|of|de|du|la|le|del|on|the|and|upon)$/;
const COUNTY_WORD = /^(?:county|parish)$/i;
const COUNTY_LIST =
  /^(?:(?:,| and| or|, and) [A-Z][\w.'’]*(?: [A-Z][\w.'’]*){0,2}){0,12} (?:[cC]ounties|[pP]arishes)\b/;
const STATE_AFTER =
  /^(?:, ?| )((?:[A-Z]\. ?){2}|W\. ?Va\.?|(?:New|North|South|West|Rhode|NEW|NORTH|SOUTH|WEST) [A-Z]\w+|[A-Z][A-Za-z]+\.?)/;
const DATELINE_END = /^(?:, ?[A-Z][\w. ]{1,20})?\.? ?(?:\([^)\n]{1,40}\)|[–—―:•|]|--|- )/;
const FAR_STATE_CODES = /^(?:IN|OR|ME|OK|HI|Miss|Mass|Del|Ill|Co\.?)$/;

let countries: Set<string> | undefined;

function isCountry(key: string): boolean {
  if (!countries) {
    const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
    const all = letters.flatMap((first) =>
      letters.flatMap((second) => (first + second === 'US' ? [] : (names.of(first + second) ?? []))),
    );
    countries = new Set(
      [
        ...all,
        'England',
        'Scotland',
        'Wales',
        'Britain',
        'Europe',
        'Africa',
        'Asia',
        'Gaza',
        'Turkey',
        'Korea',
      ].map(placeKey),
    );
  }
  return countries.has(key);
}

/** The state named right after `end`, and where its name ends. */
function stateAfter(text: string, end: number): { state: State; end: number } | undefined {
  const [whole, name] = STATE_AFTER.exec(text.slice(end, end + 30)) ?? [];
  const state = name && stateNamed(name);
  if (!state) return undefined;
  const hasComma = whole!.startsWith(',');
  const isClear =
    name.endsWith('.') ||
    name.length > 4 ||
    /^(?:Ohio|Iowa|Utah)$/.test(name) ||
    (hasComma && name === name.toUpperCase());
  return isClear && (hasComma || !FAR_STATE_CODES.test(name))
    ? { state, end: end + whole!.length }
    : undefined;
}

function mentionAt(text: string, tokens: Token[], first: number, last: number): Mention | undefined {
  const gazetteer = placeGazetteer();
  const [previous, next] = [tokens[first - 1], tokens[last + 1]];
  const { start, opensSentence, opensLine } = tokens[first]!;
  const name = text.slice(start, tokens[last]!.end);
  const key = placeKey(name);
  if (key.length < 3 || name === 'White House' || /\d/.test(name)) return undefined;
  const hasCountyWord = COUNTY_WORD.test(next?.text ?? '');
  const end = hasCountyWord ? next!.end : tokens[last]!.end;
  const named = gazetteer.counties.get(key) ?? [];
  const isCounty = hasCountyWord || (named.length > 0 && COUNTY_LIST.test(text.slice(end, end + 200)));
  // "Miami-Dade" and "Prince William" need no "County".
  const counties =
    isCounty || (/[ -]/.test(name) && !gazetteer.towns.has(key) && !stateNamed(name)) ? named : [];
  const isCalledCounty = isCounty && counties.length > 0;
  const towns = counties.length > 0 || hasCountyWord ? [] : (gazetteer.towns.get(key) ?? []);
  const state = stateNamed(name);
  const isState = state && placeKey(state.name) === key;
  const region = counties.length > 0 ? undefined : isState ? state : isCountry(key) ? 'abroad' : undefined;
  if (towns.length + counties.length === 0 && !region && !gazetteer.foreignPopulations.has(key))
    return undefined;
  const opensStory =
    start < DATELINE_REACH &&
    (opensLine || (name === name.toUpperCase() && (opensSentence || !/^\p{Lu}+$/u.test(previous!.text))));
  const after = tokens[last + (hasCountyWord ? 2 : 1)];
  return {
    text: text.slice(start, end),
    key: counties.length > 0 ? `${key} county` : key,
    start,
    end,
    towns,
    counties,
    isCalledCounty,
    region,
    isDateline: opensStory && DATELINE_END.test(text.slice(end, end + 80)),
    opensSentence,
    wordBefore: opensSentence ? '' : previous!.text,
    wordAfter: after && !after.opensSentence ? after.text : '',
    continuesName: !opensSentence && isCapitalised(previous!.text) && !previous!.opensSentence,
  };
}

/** The longest names first, and none that overlap. */
export function findMentions(text: string): Mention[] {
  const tokens = tokenize(text);
  const mentions: Mention[] = [];
  let taken = 0;
  for (const [first, token] of tokens.entries()) {
    if (token.start < taken || !isCapitalised(token.text)) continue;
    let reach = first;
    for (let next; reach - first + 1 < MAX_NAME_TOKENS && (next = tokens[reach + 1]); reach++) {
      const isAbbreviated = /^(?:St|Mt|Ft)e?$/i.test(tokens[reach - 1]?.text ?? '');
      if ((next.opensSentence && !isAbbreviated) || !(isCapitalised(next.text) || INNER_WORD.test(next.text)))
        break;
    }
    for (let last = reach; last >= first; last--) {
      const mention = isCapitalised(tokens[last]!.text) ? mentionAt(text, tokens, first, last) : undefined;
      if (!mention) continue;
      const following = stateAfter(text, mention.end);
      const isThere = [...mention.towns, ...mention.counties].some(
        ({ state }) => state === following?.state.code,
      );
      // A town that the gazetteer lacks must not become its namesake in another state.
      if (
        following &&
        !isThere &&
        !mention.region &&
        text[mention.end] === ',' &&
        !/^,? and /.test(text.slice(following.end))
      )
        Object.assign(mention, {
          towns: [],
          counties: [],
          region: following.state,
          key: `${mention.key} ${following.state.code}`,
        });
      // "Missouri, Kansas and Iowa" is a list.
      if (
        isThere &&
        (!mention.region || !/^,? (?:and |[A-Z])/.test(text.slice(following!.end)) || mention.isDateline)
      )
        mention.inState = following!.state;
      taken = mention.inState ? following!.end : mention.end;
      mentions.push(mention);
      break;
    }
  }
  return mentions;
}
