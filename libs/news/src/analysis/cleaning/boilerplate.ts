import type { Paragraph } from './paragraphs.js';

/** A paragraph in this many of a site's stories is boilerplate. */
const BOILERPLATE_STORIES = 3;
/** An article with this much of its text in one earlier article is that story again, corrected or moved. */
const REPRINT_SHARE = 0.75;
const REPRINT_SHARE_UNDER_SAME_TITLE = 0.3;
const MAX_HOLDERS = 50;

/** What a site's articles so far say about one paragraph. */
export interface Sighting {
  stories: number;
  /** The articles that hold it, until it proves to be boilerplate. */
  articleIds: number[];
}

export interface SiteArticle {
  id: number;
  paragraphs: Paragraph[];
}

export const isBoilerplate = (sighting: Sighting | undefined) =>
  (sighting?.stories ?? 0) >= BOILERPLATE_STORIES;

/**
 * Counts an article's paragraphs into its site's `sightings`. Counting it again changes nothing.
 * Returns the paragraphs that changed, and the earlier articles that hold newly proven boilerplate.
 */
export function learnParagraphs(
  article: SiteArticle,
  sightings: Map<string, Sighting>,
  sharesTitle: (articleId: number) => boolean,
): { changed: string[]; toCleanAgain: number[] } {
  const open = article.paragraphs.filter(({ hash }) => !isBoilerplate(sightings.get(hash)));
  const sameStory = earlierVersions(article.id, open, sightings, sharesTitle);
  const changed: string[] = [];
  const toCleanAgain = new Set<number>();
  for (const { hash } of open) {
    const { stories, articleIds } = sightings.get(hash) ?? { stories: 0, articleIds: [] };
    if (articleIds.includes(article.id)) continue;
    const isReprint = articleIds.length < MAX_HOLDERS && articleIds.some((id) => sameStory.has(id));
    const next = { stories: stories + Number(!isReprint), articleIds: [...articleIds, article.id] };
    if (isBoilerplate(next)) {
      articleIds.forEach((id) => toCleanAgain.add(id));
      next.articleIds = [];
    }
    sightings.set(hash, next);
    changed.push(hash);
  }
  return { changed, toCleanAgain: [...toCleanAgain] };
}

function earlierVersions(
  ownId: number,
  paragraphs: Paragraph[],
  sightings: Map<string, Sighting>,
  sharesTitle: (articleId: number) => boolean,
): Set<number> {
  const total = paragraphs.reduce((sum, { length }) => sum + length, 0);
  const shares = new Map<number, number>();
  for (const { hash, length } of paragraphs) {
    for (const id of sightings.get(hash)?.articleIds ?? [])
      shares.set(id, (shares.get(id) ?? 0) + length / total);
  }
  shares.delete(ownId);
  const isVersion = (id: number) =>
    shares.get(id)! >= (sharesTitle(id) ? REPRINT_SHARE_UNDER_SAME_TITLE : REPRINT_SHARE);
  return new Set([...shares.keys()].filter(isVersion));
}
