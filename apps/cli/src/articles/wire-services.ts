import { parseRequest, WireServicesRequest } from '@sluice/contracts';
import { wireServicesOf } from '@sluice/news/articles';
import { setWireServices } from '@sluice/news/control';
import { findDataset } from '@sluice/news/datasets';
import { NotFoundError } from '@sluice/platform/errors';
import { type JsonOption, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';

export async function wireServices(
  slug: string,
  { add = [], remove = [], ...options }: JsonOption & { add?: string[]; remove?: string[] },
): Promise<void> {
  const isAmong = (names: string[], name: string) =>
    names.some((other) => other.trim().toLowerCase() === name.trim().toLowerCase());
  const result = await withDatabase(async (database) => {
    const stored = await wireServicesOf(database, (await findDataset(database, slug)).id);
    const unknown = remove.find((name) => !isAmong(stored, name));
    if (unknown)
      throw new NotFoundError(`${slug} has not added "${unknown}". It has: ${stored.join(', ') || 'none'}.`);
    const { names } = parseRequest(WireServicesRequest, {
      names: [...stored.filter((name) => !isAmong(remove, name)), ...add],
    });
    return setWireServices(database, slug, names);
  });
  printResult(options, result, ({ dataset, names, queued }) =>
    [
      `Beside the bundled services, ${dataset} counts as wire: ${names.join(', ') || 'none'}.`,
      ...(queued > 0
        ? [`${queued} articles will be judged again by "sluice up" or "sluice process --until-idle".`]
        : []),
    ].join('\n'),
  );
}
