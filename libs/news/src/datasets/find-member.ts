import { outletKeysOf, parseTypedUrl } from '@sluice/news/urls';
import type { Sql } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import type { Dataset } from './dataset.entity.js';
import { type Member, membersOf } from './member-store.js';

const MAX_SUGGESTIONS = 8;

/** A dataset's outlet, by its key, its name or any address on it. */
export async function findMember(sql: Sql, dataset: Dataset, text: string): Promise<Member> {
  const members = await membersOf(sql, dataset.id);
  const wanted = text.trim().toLowerCase();
  const url = parseTypedUrl(text);
  const byAddress = (url ? outletKeysOf(url) : [])
    .flatMap((key) => members.filter(({ host }) => host === key))
    .at(-1);
  const named = members.filter(({ name }) => name?.toLowerCase() === wanted);
  const found = members.find(({ host }) => host === wanted) ?? (named.length === 1 ? named[0] : byAddress);
  if (found) return found;
  const alike = members.filter(({ host, name }) => `${host} ${name}`.toLowerCase().includes(wanted));
  const shown = (alike.length > 0 ? alike : members).slice(0, MAX_SUGGESTIONS).map(({ host }) => host);
  const problem = named.length > 1 ? 'several outlets named' : 'no outlet';
  throw new NotFoundError(
    `${dataset.slug} has ${problem} "${text.slice(0, 100)}". Its outlets include: ${shown.join(', ') || 'none'}.`,
  );
}

/** The key of the outlet that a `--source` flag or a `source` parameter names, if one was given. */
export async function outletKey(sql: Sql, dataset: Dataset, text?: string): Promise<string | undefined> {
  return text === undefined ? undefined : (await findMember(sql, dataset, text)).host;
}
