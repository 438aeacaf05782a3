/** Where a publisher has filed a story. */
export interface Filed {
  url?: string;
  /** The publisher's own names, from the listing or the page. */
  sections?: string[];
}

/** A longer part of a path is a story's own name. */
const MAX_SECTION_WORDS = 4;

const inPlainWords = (name: string) =>
  name
    .toLowerCase()
    .replaceAll('&', ' and ')
    .match(/\p{L}+/gu)
    ?.join(' ') ?? '';

/** A story's sections in lower-case words: those that the publisher names, and the folders of its address. */
export function sectionsOf({ url = '', sections = [] }: Filed): string[] {
  const parts = URL.parse(url)?.pathname.split('/').filter(Boolean) ?? [];
  // BLOX puts the story's name before its id.
  const folders = parts.slice(
    0,
    /^article_/.test(parts.at(-1) ?? '') && parts.at(-2)?.includes('-') ? -2 : -1,
  );
  return [...sections.flatMap((name) => name.split(/[/>]/)), ...folders]
    .map(inPlainWords)
    .filter((name) => name && name.split(' ').length <= MAX_SECTION_WORDS);
}
