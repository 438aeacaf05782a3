import { LOCALITIES, ORIGINALITIES, type SampleQuery, TOPIC_LABELS } from '@sluice/contracts';
import { type Scope, scopeOf } from '@sluice/news/articles';
import type { Sql } from '@sluice/platform/database';
import { UsageError } from '@sluice/platform/errors';
import { exportTable } from '@sluice/platform/files';
import { hash } from 'node:crypto';
import { type Question, QUESTIONS } from './questions.js';
import { articlesToCode, type ModelAnswers, modelAnswers } from './sample-store.js';

export function choicesOf({ ownLabels }: Scope): Record<Question, readonly string[]> {
  return { topic: ownLabels ?? TOPIC_LABELS, originality: ORIGINALITIES, locality: [...LOCALITIES, 'none'] };
}

export function strataOf<T extends ModelAnswers>(articles: T[], by: SampleQuery['by']): Map<string, T[]> {
  const strata = new Map<string, T[]>();
  for (const article of articles) {
    const name = by === 'none' ? 'all' : (article[by] ?? 'unlabelled');
    (strata.get(name) ?? strata.set(name, []).get(name)!).push(article);
  }
  return strata;
}

/** The order rests on addresses, so a seed draws the same articles from any store that has them. */
function inSeededOrder<T>(items: T[], nameOf: (item: T) => string, seed: string): T[] {
  const keyed = items.map((item) => ({
    item,
    key: hash('sha1', `${seed} ${nameOf(item)}`),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** Takes equally from each stratum, so that rare ones can be measured, until a stratum runs out. */
export async function drawSample(sql: Sql, { dataset: slug, size, seed, by, format }: SampleQuery) {
  const scope = await scopeOf(sql, slug);
  const dataset = scope.dataset!;
  const population = await modelAnswers(sql, dataset.id, !!scope.ownLabels);
  if (population.length === 0)
    throw new UsageError(
      `${dataset.slug} has no analysed article. Collect it, and run "sluice process --until-idle".`,
    );
  const strata = inSeededOrder(
    [
      ...strataOf(
        inSeededOrder(population, ({ url }) => url, `${seed}`),
        by,
      ),
    ],
    ([name]) => name,
    `${seed}`,
  );
  const drawn: ModelAnswers[] = [];
  for (let rank = 0, open = strata; drawn.length < size && open.length > 0; rank++) {
    open = open.filter(([, articles]) => rank < articles.length);
    for (const [, articles] of open.slice(0, size - drawn.length)) drawn.push(articles[rank]!);
  }
  // A second shuffle keeps a row's position from giving its stratum away.
  const articles = await articlesToCode(
    sql,
    inSeededOrder(drawn, ({ url }) => url, `sheet ${seed}`).map(({ id }) => id),
  );
  const [sample, choices] = [`${dataset.slug} by ${by} seed ${seed}`, choicesOf(scope)];
  const rows = articles.map((article) => ({ ...article, sample }));
  const columns = [
    'id',
    'url',
    'outlet',
    'outlet_place',
    'published',
    'title',
    'byline',
    'text',
    ...QUESTIONS,
    'coder',
    'notes',
    'sample',
  ];
  return {
    dataset: dataset.slug,
    articles: articles.length,
    population: population.length,
    strata: strata.length,
    choices,
    rows,
    stream: exportTable(format, { columns: columns.map((name) => ({ name, type: 'text' })), pages: [rows] }),
  };
}
