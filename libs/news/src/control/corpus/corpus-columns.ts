import { CORPUS_FIELDS, type CorpusField } from '@sluice/contracts';
import { UsageError } from '@sluice/platform/errors';

/** The usual names, reduced to lower-case letters and digits, the preferred one first. */
const USUAL_NAMES: Record<CorpusField, string> = {
  url: 'url articleurl storyurl link weburl permalink canonicalurl',
  text: 'text maintext fulltext articletext storytext bodytext content body articlebody',
  title: 'title headline',
  authors: 'authors author byline creator',
  date: 'publishedat publishdate datepublish datepublished publicationdate publisheddate pubdate published date',
  day: 'publishedon',
  language: 'language lang',
  sections: 'sections section category categories',
  tags: 'tags keywords',
};

export type Columns = Partial<Record<CorpusField, string>>;

const keyOf = (name: string) =>
  name
    .slice(0, 200)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Reads `text=story,date=run_date`. */
export function readNamedColumns(text = ''): Columns {
  const pairs = text
    .split(',')
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [field = '', column] = pair.split('=').map((part) => part.trim());
      if (!column || !CORPUS_FIELDS.some((known) => known === field))
        throw new UsageError(
          `"${pair}" is not of the form FIELD=COLUMN. The fields are ${CORPUS_FIELDS.join(', ')}.`,
        );
      return [field, column];
    });
  return Object.fromEntries(pairs) as Columns;
}

/** For each field, the one of these columns that holds it. */
export function findColumns(names: string[], named: Columns): Columns {
  const byKey = new Map(names.toReversed().map((name) => [keyOf(name), name]));
  const pairs = CORPUS_FIELDS.flatMap((field) => {
    const keys = named[field] ? [keyOf(named[field])] : USUAL_NAMES[field].split(' ');
    const key = keys.find((each) => byKey.has(each));
    return key === undefined ? [] : [[field, byKey.get(key)]];
  });
  return Object.fromEntries(pairs) as Columns;
}
