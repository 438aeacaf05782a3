import dns, { type LookupAddress } from 'node:dns';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { HttpError } from './http-error.js';

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

const QUERY = { timeout: 2500, tries: 2 };
/** How long IPv6 addresses are awaited once there are IPv4 ones. Some servers drop AAAA queries. */
const IPV6_PATIENCE_MS = 100;
const LOCAL_NAME = /^[^.]+$|\.(?:local|localhost)$/;

async function isInHostsFile(hostname: string): Promise<boolean> {
  const text = await readFile('/etc/hosts', 'latin1').catch(() => '');
  const names = (line: string) => line.split('#', 1)[0]!.toLowerCase().split(/\s+/);
  return text
    .split('\n')
    .some((line) => line.toLowerCase().includes(hostname) && names(line).includes(hostname));
}

async function askNameServers(hostname: string): Promise<LookupAddress[]> {
  const resolver = new dns.promises.Resolver(QUERY);
  resolver.setServers(dns.getServers());
  let timer: NodeJS.Timeout | undefined;
  // The wait is one-sided, since many networks have only IPv4.
  const ipv4 = resolver.resolve4(hostname).then((addresses) => {
    timer = setTimeout(() => resolver.cancel(), IPV6_PATIENCE_MS);
    return addresses;
  });
  const answers = await Promise.allSettled([ipv4, resolver.resolve6(hostname)]);
  clearTimeout(timer);
  const found = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  const { code } = (answers[0] as { reason?: NodeJS.ErrnoException }).reason ?? {};
  if (found.length === 0 && (code === dns.TIMEOUT || code === dns.SERVFAIL))
    throw new HttpError('dns', `the name servers of ${hostname} do not answer`);
  return found.map((address) => ({ address, family: isIP(address) }));
}

/**
 * The system's lookup holds one of a few threads until it ends, so dead domains would keep healthy ones waiting.
 * The name servers are asked directly, and the system only for what they promptly disown: it alone knows the
 * hosts file and the search domains.
 */
export const resolveHost: Resolver = async (hostname) => {
  const isLocal = LOCAL_NAME.test(hostname) || (await isInHostsFile(hostname));
  const found = isLocal ? [] : await askNameServers(hostname);
  if (found.length > 0) return found;
  return dns.promises.lookup(hostname, { all: true }).catch((cause: unknown) => {
    throw new HttpError('dns', `the name ${hostname} was not found`, { cause });
  });
};
