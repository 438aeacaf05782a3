import { UsageError } from '@sluice/platform/errors';
import ipaddr from 'ipaddr.js';
import { withoutBrackets } from './address-guard.js';

type Variables = Record<string, string | undefined>;

function proxyIn(env: Variables, name: string): URL | undefined {
  const text = (env[name.toLowerCase()] || env[name])?.trim();
  if (!text) return undefined;
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  // The value may hold a password, so it is not repeated.
  throw new UsageError(`${name} must be the address of an HTTP proxy, such as http://proxy.example.edu:3128`);
}

function isExempt(entry: string, hostname: string, port: number): boolean {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(hostname) && ipaddr.process(hostname);
    return address && address.kind() === range[0].kind() && address.match(range);
  }
  const [, name = entry, onlyPort = port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  const domain = withoutBrackets(name).replace(/^\*?\./, '');
  return (
    Number(onlyPort) === port && (name === '*' || hostname === domain || hostname.endsWith(`.${domain}`))
  );
}

/** HTTP_PROXY, HTTPS_PROXY and NO_PROXY, with the meaning that curl gives them. */
export class ProxySettings {
  private readonly proxies: Record<string, URL | undefined>;
  private readonly exempt: string[];

  constructor(env: Variables = process.env) {
    this.proxies = { 'http:': proxyIn(env, 'HTTP_PROXY'), 'https:': proxyIn(env, 'HTTPS_PROXY') };
    this.exempt = (env.no_proxy || env.NO_PROXY || '').toLowerCase().match(/[^\s,]+/g) ?? [];
  }

  proxyFor(protocol: string, hostname: string, port: number): URL | undefined {
    const proxy = this.proxies[protocol];
    return proxy && !this.exempt.some((entry) => isExempt(entry, hostname, port)) ? proxy : undefined;
  }
}
