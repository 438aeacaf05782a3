import type { Outlet } from '@sluice/news/outlets';
import { outletKeysOf, siteHost } from '@sluice/news/urls';

/** Finds the outlet that an address belongs to: the narrowest section, its host, or a domain above it. */
export function outletFinder(
  sources: Pick<Outlet, 'host' | 'otherHosts'>[],
): (url: string) => string | undefined {
  const outlets = new Map([
    ...sources.flatMap(({ host, otherHosts }) => otherHosts.map((other) => [other, host] as const)),
    ...sources.map(({ host }) => [host, host] as const),
  ]);
  return (url) => {
    const labels = siteHost(url).split('.');
    const domains = labels.map((_, at) => labels.slice(at).join('.'));
    return outlets.get([...outletKeysOf(url).reverse(), ...domains].find((key) => outlets.has(key))!);
  };
}
