import type { EntityCategory } from '@sluice/contracts';
import { DIMENSIONS, type WordVectors } from '../numerics/word-vectors.js';
import type { NameType } from './name-tags.js';
import { foldWord } from './tokens.js';

const HEAD_WORDS: Record<Exclude<EntityCategory, 'person'>, string> = {
  school:
    'university college school schools academy elementary high seminary preschool montessori polytechnic',
  business:
    'inc corp corporation co company llc ltd plc bank bancshares restaurant cafe grill diner bakery brewery brewing ' +
    'winery pizza pizzeria bbq bar pub tavern coffee hotel inn motel store shop boutique salon pharmacy motors ' +
    'airlines airways industries enterprises holdings manufacturing realty insurance foods hardware supermarket',
  institution:
    'department council commission committee board agency authority bureau office court senate congress assembly ' +
    'legislature police patrol hospital clinic library church ministry foundation association society club union ' +
    'party league administration service army navy guard chamber coalition institute',
  landmark:
    'park bridge stadium arena fieldhouse coliseum amphitheater theater theatre auditorium museum monument memorial ' +
    'tower arch hall courthouse capitol cathedral castle palace airport square plaza dam trail cemetery zoo garden ' +
    'gardens fairgrounds building speedway lighthouse statue pavilion field',
  place: 'county township street avenue road boulevard highway river creek valley island',
  event:
    'festival fest fair parade marathon tournament championship championships invitational classic bowl cup olympics ' +
    'paralympics games expo gala carnival jubilee rodeo derby summit prix day days week oktoberfest awards series',
};

const CATEGORY_OF_HEAD = new Map(
  Object.entries(HEAD_WORDS).flatMap(([category, words]) =>
    words.split(' ').map((word) => [word, category as EntityCategory] as const),
  ),
);

const COMMERCIAL =
  'company retailer brand maker supermarket chain inc walmart microsoft restaurant sales manufacturer';
const PUBLIC =
  'government agency committee council ministry party association federal police league team nonprofit';

const wordsOf = (name: string) => name.split(/\s+/).map(foldWord);

/** The category that a name's head word gives: the last word, or the last before "of", "for" or "at". */
export function headCategory(name: string): EntityCategory | undefined {
  const words = wordsOf(name);
  if (words.length < 2) return undefined;
  if (/\b(?:school district|r-[ivx\d]+)$/i.test(name)) return 'school';
  if (/\bfood bank\b/i.test(name)) return 'institution';
  const link = words.findIndex((word, i) => i > 0 && /^(?:of|for|at)$/.test(word));
  return CATEGORY_OF_HEAD.get(words[link - 1] ?? '') ?? CATEGORY_OF_HEAD.get(words.at(-1)!);
}

/** Narrows the tagger's three types to a category, by head word and then by what the name's words mean. */
export class Categorizer {
  private readonly towardBusiness = new Float32Array(DIMENSIONS);

  constructor(private readonly vectors: WordVectors) {
    this.add(this.towardBusiness, COMMERCIAL, 1);
    this.add(this.towardBusiness, PUBLIC, -1);
  }

  categoryOf(name: string, type: NameType): EntityCategory {
    const byHead = headCategory(name);
    if (type === 'person') return byHead === 'school' || byHead === 'business' ? byHead : 'person';
    if (byHead && byHead !== 'event') return byHead;
    if (type === 'place') return 'place';
    const meaning = this.add(new Float32Array(DIMENSIONS), name, 1);
    const lean = meaning.reduce((sum, value, i) => sum + value * this.towardBusiness[i]!, 0);
    return lean > 0 || /['’]s$/.test(name) ? 'business' : 'institution';
  }

  private add(sum: Float32Array, words: string, weight: number): Float32Array {
    for (const word of wordsOf(words)) {
      const rank = this.vectors.rankOf(word);
      if (rank !== undefined) this.vectors.addTo(sum, rank, weight);
    }
    return sum;
  }
}
