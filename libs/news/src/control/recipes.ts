import type { KeptPage, PageTrial, Recipe, RecipeTrial } from '@sluice/contracts';
import { inCpuTurn } from '@sluice/news/crawling';
import { findDataset, findMember } from '@sluice/news/datasets';
import { extractArticle, PageLimitError, unpackPage } from '@sluice/news/extraction';
import { findCopy, linksJudgedByRules, reopenLinks, samplePages } from '@sluice/news/links';
import { findOutlet, timeZoneOfOutlet, updateOutlet } from '@sluice/news/outlets';
import { recipeTakes } from '@sluice/news/urls';
import type { Database, Sql } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';

const PAGES_TRIED = 5;
const EXCERPT_LENGTH = 200;

async function storedPagesOf(sql: Sql, slug: string, source: string) {
  const dataset = await findDataset(sql, slug);
  const { host } = await findMember(sql, dataset, source);
  return {
    source: (await findOutlet(sql, host))!,
    pages: await samplePages(sql, { datasetId: dataset.id, source: host }, PAGES_TRIED),
  };
}

function excerptOf(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length <= EXCERPT_LENGTH
    ? line
    : `${line.slice(0, EXCERPT_LENGTH / 2)} … ${line.slice(-EXCERPT_LENGTH / 2)}`;
}

/** Reads the outlet's newest stored pages with a recipe. Nothing is saved, and no request is made. */
export async function tryRecipe(sql: Sql, slug: string, name: string, recipe: Recipe): Promise<RecipeTrial> {
  const { source, pages } = await storedPagesOf(sql, slug, name);
  const trials: PageTrial[] = [];
  for (const { linkId, url, status, html, contentType } of pages) {
    const options = { recipe, timeZone: timeZoneOfOutlet(source) };
    const read = await inCpuTurn(() => extractArticle(unpackPage(html, contentType), url, options)).catch(
      (error: unknown) => {
        if (!(error instanceof PageLimitError)) throw error;
        return { ...extractArticle(''), reason: error.message };
      },
    );
    const { title, authors, publishedOn, verdict, reason, text, unmatched = [] } = read;
    const judged =
      recipeTakes(recipe, url) === false
        ? { verdict: 'not_article' as const, reason: 'the recipe leaves its address' }
        : { verdict, reason };
    trials.push({
      linkId,
      url,
      status,
      ...judged,
      title,
      authors,
      publishedOn,
      words: text.match(/\S+/g)?.length ?? 0,
      excerpt: excerptOf(text),
      unmatched,
    });
  }
  return { source: source.host, recipe, pages: trials };
}

/** The outlet's newest rejected page, or failing that its newest article's, for writing a recipe from. */
export async function newestPage(sql: Sql, slug: string, name: string): Promise<KeptPage> {
  const { source, pages } = await storedPagesOf(sql, slug, name);
  if (!pages[0]) throw new NotFoundError(`No page of ${source.host} is stored.`);
  const { html, contentType, ...page } = pages[0];
  return { ...page, html: unpackPage(html, contentType) };
}

/** One of a link's copies, as text: the one named, or else its article's, or else its newest. */
export async function keptPage(sql: Sql, linkId: number, copyId?: number): Promise<KeptPage> {
  const copy = await findCopy(sql, linkId, copyId);
  if (!copy)
    throw new NotFoundError(`Link ${linkId} has no ${copyId ? `copy ${copyId} to show` : 'kept page'}.`);
  const { html, contentType, ...page } = copy;
  return { ...page, html: unpackPage(html, contentType) };
}

/** Stores a checked recipe, or with an empty one removes it. The links that rules have judged are verified again. */
export function saveRecipe(database: Database, slug: string, name: string, recipe: Recipe) {
  return database.transaction(
    async (tx) => {
      const { id, host, sharedWith } = await findMember(tx, await findDataset(tx, slug), name);
      const old = (await findOutlet(tx, host))!.recipe;
      const stored = Object.keys(recipe).length > 0 ? recipe : null;
      await updateOutlet(tx, id, { recipe: stored, listingPlan: null, updatedAt: new Date() });
      const rulesOf = (each: Recipe | null) => JSON.stringify([each?.include, each?.exclude, each?.hosts]);
      if (rulesOf(old) !== rulesOf(stored)) await reopenLinks(tx, await linksJudgedByRules(tx, host));
      return { source: host, recipe: stored, sharedWith };
    },
    { isLong: true },
  );
}
