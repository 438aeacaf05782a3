import { siteHost } from './url-identity.js';

// An outlet's key is a host, or `host/section` for an outlet that is one section of a host.

const MAX_SECTION_DEPTH = 4;

export const hostOfOutlet = (key: string): string => key.split('/', 1)[0]!;

export const isSection = (key: string): boolean => key.includes('/');

function segmentsOf(url: URL): string[] {
  const path = url.pathname.toLowerCase().replace(/(?:\/(?:index|default))?\.(?:s?html?|php|aspx?)$/, '');
  return path.split('/').filter(Boolean).slice(0, MAX_SECTION_DEPTH);
}

/** The key of the section whose front page this is. */
export function sectionKey(address: string): string {
  const url = new URL(address);
  return [siteHost(url), ...segmentsOf(url)].join('/');
}

/** The keys of the outlets that could own an address: its host, and each folder above it. */
export function outletKeysOf(address: string): string[] {
  const parts = sectionKey(address).split('/');
  return parts.map((_, at) => parts.slice(0, at + 1).join('/'));
}

/** Whether an address lies in the section, or on the host or one of its subdomains. */
export function isWithinOutlet(address: string, key: string): boolean {
  if (isSection(key)) return `${sectionKey(address)}/`.startsWith(`${key}/`);
  const host = siteHost(address);
  return host === key || host.endsWith(`.${key}`);
}
