import { urlKey } from './url-identity.js';

const PAGE_PARAMETER = /^(?:page|paged|pg|page_?(?:no|num|number)|pagina|seite)$/i;
const PAGE_SUFFIX = /(?:[/_-]page[/_-]?|[/_-])(\d{1,4})(\.\w{3,5}|\/)?$/i;

/** Reads an address as one page of several: `key` is the `urlKey` of the first. */
export function splitPageNumber(
  address: string,
): { key: string; number: number; isInQuery: boolean } | undefined {
  const url = new URL(address);
  const pairs = url.search.slice(1).split('&');
  const pair = pairs.find((each) => PAGE_PARAMETER.test(each.split('=')[0]!) && /^\w+=\d{1,4}$/.test(each));
  const [, inPath, ending = ''] = (!pair && PAGE_SUFFIX.exec(url.pathname)) || [];
  if (pair) url.search = pairs.filter((each) => each !== pair).join('&');
  else if (inPath) url.pathname = url.pathname.replace(PAGE_SUFFIX, ending);
  else return undefined;
  return { key: urlKey(url.href), number: Number(inPath ?? pair!.split('=')[1]), isInQuery: Boolean(pair) };
}
