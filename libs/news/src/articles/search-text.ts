/** A tsvector holds 1 MB, which this much text never fills. */
const MAX_SEARCHED_CHARACTERS = 100_000;

/** Text as it is indexed and searched: without accents, so that "cafe" finds "café". */
export function searchText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .slice(0, MAX_SEARCHED_CHARACTERS);
}

/** A dash excludes the word or phrase right after it. Others are punctuation, and a row of them overflows PostgreSQL's parser. */
export function searchQuery(query: string): string {
  return searchText(query).replace(/-{2,}|-(?!"?[\p{L}\d])/gu, ' ');
}
