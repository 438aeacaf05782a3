import { labelKey, SAMPLE_STRATA } from '@sluice/contracts';
import { agreementOf, krippendorffAlpha } from '@sluice/news/analysis';
import {
  correctArticles,
  correctDatasetLabels,
  type Correction,
  type Scope,
  scopeOf,
} from '@sluice/news/articles';
import type { Database, Transaction } from '@sluice/platform/database';
import { UsageError } from '@sluice/platform/errors';
import type { CodedRow } from './coded-sheet.js';
import { type Question, type QuestionAgreement, QUESTIONS, type SampleAgreement } from './questions.js';
import { type ModelAnswers, modelAnswers, saveAgreement } from './sample-store.js';
import { choicesOf, strataOf } from './sample.js';

const MAX_CODERS = 50;

/** By article, each coder's answer. */
type Answers = Map<ModelAnswers, Map<string, string>>;

function collectAnswers(rows: CodedRow[], population: ModelAnswers[], scope: Scope) {
  const byUrl = new Map(population.map((article) => [article.url, article]));
  const byId = new Map(population.map((article) => [article.id, article]));
  const answers: Record<Question, Answers> = {
    topic: new Map(),
    originality: new Map(),
    locality: new Map(),
  };
  const [choices, skipped] = [choicesOf(scope), [] as string[]];
  for (const row of rows) {
    // Ids differ from store to store, so the address decides where the sheet has it.
    const numbered = byId.get(Number(row.id.replace(/[\s,']/g, '')));
    const article = !row.url || numbered?.url === row.url ? numbered : byUrl.get(row.url);
    if (!article)
      skipped.push(
        `${row.where}: ${scope.dataset!.slug} has no analysed article ${(row.url || row.id).slice(0, 200)}.`,
      );
    for (const question of article ? QUESTIONS.filter((asked) => row[asked]) : []) {
      const answer = choices[question].find((choice) => labelKey(choice) === labelKey(row[question]));
      const given = answers[question].get(article!) ?? new Map<string, string>();
      if (!answer)
        skipped.push(
          `${row.where}: the ${question} "${row[question].slice(0, 60)}" is not one of: ${choices[question].join(', ')}.`,
        );
      else if ((given.get(row.coder) ?? answer) !== answer)
        skipped.push(`${row.where}: ${row.coder} has already given this article another ${question}.`);
      else answers[question].set(article!, given.set(row.coder, answer));
    }
  }
  return { answers, skipped };
}

function majorityOf(given: Map<string, string>): string | undefined {
  const all = [...given.values()];
  return all.find((answer) => all.filter((other) => other === answer).length > all.length / 2);
}

const settled = (answers: Answers) =>
  [...answers].flatMap(([article, given]) => {
    const truth = majorityOf(given);
    return truth === undefined ? [] : { ...article, truth };
  });

function codersAgreement(answers: Answers, coders: string[]): Omit<QuestionAgreement, 'model'> {
  const all = [...answers.values()];
  const pairs = coders.flatMap((first, i) =>
    coders.slice(i + 1).map((second) => {
      const shared = all.filter((given) => given.has(first) && given.has(second));
      const { items, accuracy, kappa } = agreementOf(
        shared.map((given) => ({ truth: given.get(first)!, given: given.get(second)! })),
      );
      return { coders: [first, second] as [string, string], items, agreement: accuracy, kappa };
    }),
  );
  return {
    alpha: krippendorffAlpha(all.map((given) => [...given.values()])),
    pairs: pairs.filter(({ items }) => items > 0),
    disputed: [...answers].filter(([, given]) => !majorityOf(given)).map(([{ id }]) => id),
  };
}

async function storeCorrections(
  tx: Transaction,
  { dataset, ownLabels }: Scope,
  answers: Record<Question, Answers>,
) {
  const corrections = new Map<number, Correction>();
  for (const question of QUESTIONS) {
    const decided = settled(answers[question]).map(({ id, truth }) => ({ id, value: truth }));
    const isOwn = question === 'topic' && ownLabels;
    if (isOwn) await correctDatasetLabels(tx, dataset!.id, decided);
    for (const { id, value } of decided) {
      // "No place" is the absence of a locality, which a correction cannot express.
      const change = isOwn
        ? {}
        : { [question === 'topic' ? 'label' : question]: value === 'none' ? null : value };
      corrections.set(id, { ...corrections.get(id), id, ...change });
    }
  }
  await correctArticles(tx, [...corrections.values()]);
  return corrections.size;
}

/** Compares coders with each other and with the model. With `store`, their majority answers become corrections. */
export async function measureAgreement(
  database: Database,
  rows: CodedRow[],
  options: { dataset?: string; store?: boolean },
) {
  const designs = new Set(
    rows.map(({ sample }) => /^\S+ by \w+/.exec(sample.toLowerCase())?.[0]).filter(Boolean),
  );
  if (designs.size > 1)
    throw new UsageError(`The sheets are from different samples: ${[...designs].join('; ')}.`);
  const [slug = '', , stratum] = [...designs][0]?.split(' ') ?? [];
  if (!options.dataset && !slug)
    throw new UsageError('The sheets have no "sample" column, so name their dataset with --dataset.');
  const scope = await scopeOf(database, options.dataset ?? slug);
  const population = await modelAnswers(database, scope.dataset!.id, !!scope.ownLabels);
  const { answers, skipped } = collectAnswers(rows, population, scope);
  const coded = new Set(QUESTIONS.flatMap((question) => [...answers[question].keys()]));
  if (coded.size === 0) throw new UsageError(`No answer could be used. ${skipped[0]}`);
  const coders = [...new Set(rows.map(({ coder }) => coder))];
  if (coders.length > MAX_CODERS)
    throw new UsageError(`The sheets name ${coders.length} coders, over the limit of ${MAX_CODERS}.`);

  const by = SAMPLE_STRATA.find((name) => name === stratum) ?? 'none';
  const sizes = strataOf(population, by);
  const measure = (question: Question): QuestionAgreement => {
    const pairs = [...strataOf(settled(answers[question]), by)].flatMap(([name, articles]) =>
      articles.map((article) => ({
        truth: article.truth,
        given: article[question] ?? 'unlabelled',
        weight: sizes.get(name)!.length / articles.length,
      })),
    );
    return {
      ...codersAgreement(answers[question], coders),
      model: agreementOf(pairs, choicesOf(scope)[question]),
    };
  };
  const result: SampleAgreement = {
    dataset: scope.dataset!.slug,
    coders,
    articles: coded.size,
    stratifiedBy: by,
    topic: measure('topic'),
    originality: measure('originality'),
    locality: measure('locality'),
  };
  const store = async (tx: Transaction) => {
    await saveAgreement(tx, scope.dataset!.id, result);
    return storeCorrections(tx, scope, answers);
  };
  return { ...result, skipped, corrected: options.store ? await database.transaction(store) : 0 };
}
