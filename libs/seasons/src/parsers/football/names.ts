/** A name in lower-case letters, with no accents, marks or suffix. */
export interface Name {
  /** The first word, which may be initials. It is empty in a name of one word. */
  given: string;
  /** The other words. A hyphen parts words too. */
  family: string[];
  jersey?: string;
}

const MAX_NAME_LENGTH = 100;
const SUFFIX = /(?<=\S)[\s,]+(jr|sr|ii|iii|iv|v)\b\.?(?=\s*(,|$))/g;

const wordsOf = (text: string) => text.split(/[^a-z]+/).filter(Boolean);

/** Reads "Bo Nix Jr.", "NIX JR., Bo", "B.Nix" and "#10 B.Nix" alike. */
export function readName(written: string): Name {
  const jersey = /#(\d{1,2})\b/.exec(written)?.[1];
  const plain = written
    .slice(0, MAX_NAME_LENGTH)
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z\s,.-]/g, '')
    .replace(SUFFIX, '')
    .replace(/^\s*jr\. +(?=\S+ \S)/, '')
    .replace(/^[\s,.]+|[\s,]+$/g, '');
  const [family, given] = plain.split(',');
  if (given) return { given: wordsOf(given).join(''), family: wordsOf(family!), jersey };
  const [, first = '', rest = plain] = /^((?:[a-z]\.){2}(?=.)|[a-z-]+(?=[\s.]+[a-z]))(.*)$/.exec(plain) ?? [];
  return { given: wordsOf(first).join(''), family: wordsOf(rest), jersey };
}

export const lettersOf = ({ given, family }: Name) => given + family.join('');

/** "Davis" may be "Davis-Price", and a college's feed cuts long names short. */
function sharesFamily(written: Name, known: Name): boolean {
  const short = written.family.join('');
  return (
    (short.length >= 5 && known.family.join('').startsWith(short)) ||
    written.family.some((word) => word.length > 2 && known.family.includes(word))
  );
}

const sharesGiven = (a: Name, b: Name) => a.given.startsWith(b.given) || b.given.startsWith(a.given);

export const isSameName = (written: Name, known: Name) => lettersOf(written) === lettersOf(known);

/** The family name, with initials or a shorter form of the given name. */
export const isShortFor = (written: Name, known: Name) =>
  written.family.length > 0 &&
  sharesGiven(written, known) &&
  (written.family.join('') === known.family.join('') || written.family.join('') === known.family.at(-1));

/** A nickname, a misspelling, or a family name that has changed. */
export const resembles = (written: Name, known: Name) =>
  sharesFamily(written, known) || (written.given.length > 2 && written.given === known.given);
