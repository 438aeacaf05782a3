import type { Agreement } from '@sluice/contracts';
import { textTable } from '../text-table.js';

export const figure = (value: number | null) => value?.toFixed(3) ?? '-';

export function scoresTable({ labels }: Agreement): string {
  const used = labels.filter(({ items, given }) => items + given > 0);
  return textTable(
    used.map(({ label, items, given, precision, recall, kappa }) => ({
      label,
      true: items,
      given,
      precision: figure(precision),
      recall: figure(recall),
      kappa: figure(kappa),
    })),
  );
}
