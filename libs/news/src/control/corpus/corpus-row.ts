import type { CorpusField } from '@sluice/contracts';
import { cleanByline, tidySubjects } from '@sluice/news/extraction';
import { type CorpusStory, isText } from '@sluice/news/links';
import { parseTypedUrl } from '@sluice/news/urls';
import { storableText } from '@sluice/platform/database';
import { cellText, CUT_MARK, defuseFormula, type Row } from '@sluice/platform/files';
import type { Columns } from './corpus-columns.js';
import type { CorpusDates } from './corpus-dates.js';

const MAX_FIELD_LENGTH = 1000;
const MAX_TEXT_LENGTH = 1_000_000;
/** What pandas, R and databases write for a missing value. */
const MISSING = /^(?:NA|N\/A|NaN|NaT|None|null|NULL|\\N)$/;
const QUOTED_ITEM = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;

export function cellOf(values: Row, column: string | undefined): string {
  const text = storableText(cellText(column === undefined ? null : values[column]).trim());
  // An export puts an apostrophe before what a spreadsheet would run.
  return MISSING.test(text)
    ? ''
    : text.startsWith("'") && defuseFormula(text.slice(1)) === text
      ? text.slice(1)
      : text;
}

/** A list as JSON or Python writes it, or with semicolons or bars. Nothing for a text that is none of these. */
function itemsOf(text: string): string[] | undefined {
  if (/^\[.*\]$/s.test(text))
    return [...text.matchAll(QUOTED_ITEM)].map(([, a, b]) => (a ?? b)!.replace(/\\(["'])/g, '$1'));
  return /[;|]/.test(text)
    ? text
        .split(/[;|]/)
        .map((item) => item.trim())
        .filter(Boolean)
    : undefined;
}

function authorsOf(text: string): string[] {
  const names = itemsOf(text) ?? cleanByline(text);
  return names.length > 0 || !text || itemsOf(text) ? names : [text];
}

export type CorpusRow = { url: string; story: CorpusStory; notes: string[] } | { problem: string };

export function readCorpusRow(values: Row, number: number, columns: Columns, dates: CorpusDates): CorpusRow {
  const field = (name: CorpusField) =>
    cellOf(values, columns[name])
      .slice(0, MAX_FIELD_LENGTH)
      .replace(/[\s\p{Cc}]+/gu, ' ');
  const url = parseTypedUrl(cellOf(values, columns.url));
  if (!url)
    return {
      problem: field('url') ? `"${field('url').slice(0, 60)}" is not an http or https URL` : 'no URL',
    };
  const text = cellOf(values, columns.text).replace(/\r\n?/g, '\n').normalize('NFC');
  if (!text) return { problem: 'no text' };
  if (text.length > MAX_TEXT_LENGTH)
    return { problem: `its text is over the limit of ${MAX_TEXT_LENGTH} characters` };
  if (!isText(text)) return { problem: 'its text is damaged, or in another encoding' };

  const day = dates.read(field('day'), number);
  const date = dates.read(field('date'), number) ?? day;
  const authors = authorsOf(field('authors').normalize('NFC'));
  const subjects = (name: CorpusField) =>
    tidySubjects(itemsOf(field(name)) ?? field(name).split(name === 'tags' ? ',' : ';'));
  const story = {
    title: field('title').normalize('NFC') || null,
    authors,
    byline: (itemsOf(field('authors')) ? authors.join(', ') : field('authors')) || null,
    text,
    language: /^([a-z]{2,3})(?:[-_]|$)/i.exec(field('language'))?.[1]?.toLowerCase() ?? null,
    sections: subjects('sections'),
    tags: subjects('tags'),
    publishedAt: date?.publishedAt ?? null,
    publishedOn: (day ?? date)?.publishedOn ?? null,
  };
  const notes = [
    ...(field('date') && !date
      ? [`"${field('date').slice(0, 60)}" is no date that Sluice can read, so the article has none`]
      : []),
    ...(text.endsWith(CUT_MARK)
      ? ['its text was cut to fit a spreadsheet; an export as JSON lines has it whole']
      : []),
  ];
  return { url, story, notes };
}
