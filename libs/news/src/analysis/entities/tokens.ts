export interface Token {
  text: string;
  start: number;
  end: number;
  /** Whether a line, sentence or quotation begins here, so that a capital says little. */
  opensSentence: boolean;
  opensLine: boolean;
}

const ABBREVIATIONS =
  'Mr|Mrs|Ms|Dr|Prof|Rev|Gov|Sen|Rep|Gen|Col|Lt|Sgt|Capt|Maj|Cpl|Det|Jr|Sr|St|Ste|Mt|Ft|Ave|Blvd|Rd|Inc|Corp|Co|Ltd|Bros|No|' +
  'Jan|Feb|Aug|Sept|Oct|Nov|Dec|Ala|Ariz|Ark|Calif|Colo|Conn|Fla|Ga|Ill|Ind|Kan|Ky|La|Md|Mass|Mich|Minn|Miss|Mo|Neb|Okla|Ore|Pa|' +
  'Tenn|Va|Vt|Wash|Wis|vs';

const TOKEN = new RegExp(
  [
    String.raw`(?:https?://|www\.)\S{1,500}`,
    String.raw`(?:\p{L}\.){2,6}`,
    String.raw`(?:${ABBREVIATIONS}|\p{Lu})\.`,
    String.raw`['’]s(?!\p{L})`,
    String.raw`[\p{L}\d][\p{L}\p{M}\d]{0,60}(?:(?:['’](?![sS](?!\p{L}))|&|\.(?=com\b|org\b|net\b))\p{L}{1,40})?`,
    String.raw`\S`,
  ].join('|'),
  'gu',
);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, index: start } of text.matchAll(TOKEN)) {
    const previous = tokens.at(-1);
    const gap = text.slice(previous?.end ?? 0, start);
    const opensLine = !previous || gap.includes('\n');
    const followsStop = !!previous && gap !== '' && /^[.!?]$/.test(previous.text);
    const followsQuote = !!previous && /^["“”‘(]$/.test(previous.text) && isSentenceEdge(tokens);
    tokens.push({
      text: word,
      start,
      end: start + word.length,
      opensLine,
      opensSentence: opensLine || followsStop || followsQuote,
    });
  }
  return tokens;
}

function isSentenceEdge(tokens: Token[]): boolean {
  return tokens.at(-1)!.opensSentence || /^[.!?:]$/.test(tokens.at(-2)?.text ?? '');
}

export function isCapitalised(word: string): boolean {
  return /^\p{Lu}|^\p{Ll}\p{Lu}/u.test(word);
}

/** A word as the vector table and gazetteers spell it: lower case, with no accents or punctuation. */
export function foldWord(word: string): string {
  if (/^[a-zA-Z]+$/.test(word)) return word.toLowerCase();
  const folded = word.normalize('NFKD').replace(/[^\p{L}\d]/gu, '');
  return folded.toLowerCase() || word.replace(/[“”]/, '"').replace(/[‘’]/, "'");
}
