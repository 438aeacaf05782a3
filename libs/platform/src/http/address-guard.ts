import { UsageError } from '@sluice/platform/errors';
import ipaddr from 'ipaddr.js';

type Range = [ipaddr.IPv4 | ipaddr.IPv6, number];

const HOST_ENTRY = /^(\[[\da-f:.]+\]|[\p{L}\p{N}._-]+)(?::(\d{1,5}))?$/iu;
const GLOBAL_IPV6: Range = ipaddr.parseCIDR('2000::/3');

export const withoutBrackets = (hostname: string): string => hostname.replace(/^\[|\]$/g, '');

function isPublic(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

/** Decides which addresses a stranger's link may lead to: public ones, and those that the operator names. */
export class AddressGuard {
  private readonly hosts = new Set<string>();
  private readonly ranges: Range[] = [];

  /** @param allowed the value of SLUICE_ALLOW_PRIVATE_HOSTS: hosts, `host:port`s, addresses and CIDR ranges. */
  constructor(allowed = '') {
    for (const entry of allowed.split(/[\s,]+/).filter(Boolean)) this.allow(entry);
  }

  /** Whether the operator named this host, whatever it resolves to. */
  namesHost(hostname: string, port: number): boolean {
    const name = withoutBrackets(hostname);
    return this.hosts.has(name) || this.hosts.has(`${name} ${port}`);
  }

  permitsAddress(text: string): boolean {
    if (!ipaddr.isValid(text)) return false;
    const address = ipaddr.process(text);
    return (
      isPublic(address) ||
      this.ranges.some((range) => range[0].kind() === address.kind() && address.match(range))
    );
  }

  private allow(entry: string): void {
    if (ipaddr.isValidCIDR(entry)) {
      this.ranges.push(ipaddr.parseCIDR(entry));
    } else if (ipaddr.IPv4.isValidFourPartDecimal(entry) || ipaddr.IPv6.isValid(entry)) {
      const address = ipaddr.process(entry);
      this.ranges.push([address, address.kind() === 'ipv4' ? 32 : 128]);
    } else {
      const [, name, port] = HOST_ENTRY.exec(entry) ?? [];
      const url = name && URL.parse(`http://${name}`);
      if (!url) {
        throw new UsageError(
          `SLUICE_ALLOW_PRIVATE_HOSTS: "${entry}" is not a host, an address or a range such as 10.0.0.0/8`,
        );
      }
      const hostname = withoutBrackets(url.hostname);
      this.hosts.add(port ? `${hostname} ${Number(port)}` : hostname);
    }
  }
}
