import type { Deletion } from '@sluice/contracts';
import { api } from '../data/api.js';
import { navigate } from '../data/route.js';
import { Action } from './actions.js';
import { plural } from './format.js';

/** Asks what would go before it deletes a dataset or an outlet. */
export function DeleteAction({
  path,
  name,
  then,
  children,
}: {
  path: string;
  name: string;
  then: string;
  children: string;
}) {
  const preview = async () => {
    const { links, articles, sharedArticles } = await api<Deletion>('DELETE', path);
    const shared =
      sharedArticles > 0 ? ` ${plural(sharedArticles, 'article')} that another dataset has will stay.` : '';
    return `Delete ${name}, with ${plural(articles, 'article')} and ${plural(links, 'link')}?${shared}`;
  };
  const remove = async () => {
    await api('DELETE', `${path}?confirm=true`);
    navigate(then);
    return `Deleted ${name}.`;
  };
  return (
    <Action confirm={preview} run={remove}>
      {children}
    </Action>
  );
}
