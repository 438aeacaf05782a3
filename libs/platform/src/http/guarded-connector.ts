import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import { type AddressGuard, withoutBrackets } from './address-guard.js';
import { HttpError } from './http-error.js';

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

function refusal(hostname: string, address: string): HttpError {
  const subject = hostname === address ? address : `${hostname} resolves to ${address}, which`;
  return new HttpError(
    'forbidden-address',
    `${subject} is not a public address; name it in SLUICE_ALLOW_PRIVATE_HOSTS to allow it`,
  );
}

function lookupThrough(resolver: Resolver, permits: (address: string) => boolean): LookupFunction {
  return (hostname, options, done) => {
    resolver(hostname).then(
      (found) => {
        const permitted = found.filter(({ address }) => permits(address));
        const [first] = permitted;
        if (!found[0]) done(new Error(`${hostname} has no address`), '');
        else if (!first) done(refusal(hostname, found[0].address), '');
        else if (options.all) done(null, permitted);
        else done(null, first.address, first.family);
      },
      (error: Error) => done(error, ''),
    );
  };
}

/** The guard sits inside the connection, so the address that it checks is the one that is dialled. */
export function guardedConnector(
  guard: AddressGuard | 'off',
  resolver: Resolver,
  timeoutMs: number,
): buildConnector.connector {
  const connectorFor = (permits: (address: string) => boolean) =>
    buildConnector({ timeout: timeoutMs, lookup: lookupThrough(resolver, permits) });
  const open = connectorFor(() => true);
  if (guard === 'off') return open;
  const checked = connectorFor((address) => guard.permitsAddress(address));

  return (target, done) => {
    const hostname = withoutBrackets(target.hostname);
    const port = Number(target.port) || (target.protocol === 'https:' ? 443 : 80);
    if (guard.namesHost(hostname, port)) return open(target, done);
    // Node skips the lookup for a literal address.
    if (isIP(hostname) && !guard.permitsAddress(hostname)) {
      return queueMicrotask(() => done(refusal(hostname, hostname), null));
    }
    return checked(target, done);
  };
}
