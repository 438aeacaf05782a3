import type { Agreement } from '@sluice/contracts';

/** Two answers about one item. A weight says how many items of the population it stands for. */
export interface AnswerPair {
  truth: string;
  given: string;
  weight?: number;
}

export const shareOf = (part: number, whole: number, digits = 3) =>
  whole > 1e-9 ? Math.round((part / whole) * 10 ** digits) / 10 ** digits : null;

export function agreementOf(pairs: readonly AnswerPair[], order: readonly string[] = []): Agreement {
  const tallies = new Map(order.map((label) => [label, { items: 0, given: 0, truly: 0, said: 0, both: 0 }]));
  const tally = (label: string) =>
    tallies.get(label) ?? tallies.set(label, { items: 0, given: 0, truly: 0, said: 0, both: 0 }).get(label)!;
  const total = pairs.reduce((sum, { weight = 1 }) => sum + weight, 0);
  for (const { truth, given, weight = 1 } of pairs) {
    tally(truth).items++;
    tally(truth).truly += weight / total;
    tally(given).given++;
    tally(given).said += weight / total;
    if (truth === given) tally(truth).both += weight / total;
  }
  const kappaOf = (observed: number, chance: number) =>
    shareOf(observed - chance, pairs.length && 1 - chance);
  const all = [...tallies.values()];
  const observed = all.reduce((sum, { both }) => sum + both, 0);
  return {
    items: pairs.length,
    accuracy: shareOf(observed, Math.min(1, pairs.length)),
    kappa: kappaOf(
      observed,
      all.reduce((sum, { truly, said }) => sum + truly * said, 0),
    ),
    labels: [...tallies].map(([label, { items, given, truly, said, both }]) => ({
      label,
      items,
      given,
      precision: shareOf(both, said),
      recall: shareOf(both, truly),
      kappa: kappaOf(1 - truly - said + 2 * both, truly * said + (1 - truly) * (1 - said)),
    })),
  };
}

/** Krippendorff's alpha for nominal answers. Each item has the answers of whichever coders saw it. */
export function krippendorffAlpha(items: readonly string[][]): number | null {
  const unlikePairs = (answers: string[]) => {
    const counts = new Map<string, number>();
    for (const answer of answers) counts.set(answer, (counts.get(answer) ?? 0) + 1);
    return answers.length ** 2 - [...counts.values()].reduce((sum, count) => sum + count ** 2, 0);
  };
  const pairable = items.filter((answers) => answers.length > 1);
  const pooled = pairable.flat();
  const observed = pairable.reduce((sum, answers) => sum + unlikePairs(answers) / (answers.length - 1), 0);
  const expected = unlikePairs(pooled) / Math.max(1, pooled.length - 1);
  return shareOf(expected - observed, expected);
}
