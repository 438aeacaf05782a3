import { log } from '@sluice/platform/telemetry';
import { isIP } from 'node:net';
import { AddressGuard, withoutBrackets } from './address-guard.js';
import { PRIVATE_NAME } from './connections.js';
import { userAgent } from './headers.js';

let hasWarned = false;

function isPublic({ hostname }: URL): boolean {
  const name = withoutBrackets(hostname);
  return isIP(name) ? new AddressGuard().permitsAddress(name) : !PRIVATE_NAME.test(name);
}

/** Says once in a process that a real host cannot tell who is asking. */
export function warnOfMissingContact(url: URL): void {
  if (hasWarned || !isPublic(url)) return;
  hasWarned = true;
  log.warn(
    `Sluice is asking ${url.host} as "${userAgent()}". Set SLUICE_CONTACT_URL to a page where you can be reached: some hosts refuse a client without one.`,
  );
}
