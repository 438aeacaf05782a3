import { type Declarations, plainText } from './declarations.js';

const MAX_SUBJECTS = 50;
const MAX_SUBJECT_LENGTH = 100;

/** Each name once, whatever its letter case. */
export function tidySubjects(names: string[]): string[] {
  const tidy = names.map((name) => name.trim()).filter((name) => name && name.length <= MAX_SUBJECT_LENGTH);
  const keys = tidy.map((name) => name.toLowerCase());
  return tidy.filter((_, at) => keys.indexOf(keys[at]!) === at).slice(0, MAX_SUBJECTS);
}

const textsOf = (field: unknown) =>
  [field]
    .flat()
    .slice(0, MAX_SUBJECTS)
    .flatMap((value) => plainText(value) ?? []);

/** The sections and tags that the publisher gives a story. Plain `keywords` tags are often the whole site's, and are left. */
export function findSubjects(declarations: Declarations): { sections: string[]; tags: string[] } {
  const { articleSection, keywords } = declarations.article ?? {};
  const lists = [
    ...(typeof keywords === 'string' ? textsOf(keywords) : []),
    ...declarations.all('news_keywords'),
  ];
  return {
    sections: tidySubjects([...declarations.all('article:section'), ...textsOf(articleSection)]),
    tags: tidySubjects([
      ...declarations.all('article:tag'),
      ...(Array.isArray(keywords) ? textsOf(keywords) : []),
      ...lists.flatMap((list) => list.split(',')),
    ]),
  };
}
