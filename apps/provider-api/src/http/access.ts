import { ForbiddenException, UnauthorizedException } from '@nestjs/common';
import type { ServerSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import type { Request, RequestHandler } from 'express';
import { createHash, timingSafeEqual } from 'node:crypto';

const LOOPBACK_NAME = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i;
const DATA_ROUTE = /^\/api(?!\/docs(-json|-yaml)?(\/|$))(\/|$)/i;

const digest = (text: string) => createHash('sha256').update(text).digest();

export function assertSafeToBind({ host, apiKey }: ServerSettings): void {
  if (apiKey || LOOPBACK_NAME.test(host)) return;
  throw new UsageError(
    `HOST is ${host}, which other machines can reach. Set SLUICE_API_KEY, or leave HOST unset.`,
  );
}

function hasKey(request: Request, apiKey: string): boolean {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  return token !== undefined && timingSafeEqual(digest(token), digest(apiKey));
}

/** Without a key, only these headers tell the console from a page elsewhere that the operator has open. */
function foreignCaller({ headers: { host = '', origin } }: Request): string | undefined {
  if (!LOOPBACK_NAME.test(host.replace(/:\d+$/, '')))
    return `The Host header "${host}" is not a loopback name.`;
  if (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`) {
    return `Requests from the origin ${origin} are not allowed.`;
  }
  return undefined;
}

/** Guards the data routes, before any body is read. */
export function accessControl({ apiKey }: ServerSettings): RequestHandler {
  return (request, response, next) => {
    if (!DATA_ROUTE.test(request.path)) return next();
    if (!apiKey) {
      const refusal = foreignCaller(request);
      return next(refusal && new ForbiddenException(`${refusal} Set SLUICE_API_KEY to serve other callers.`));
    }
    if (hasKey(request, apiKey)) return next();
    response.setHeader('WWW-Authenticate', 'Bearer');
    next(new UnauthorizedException('Send the API key in the header "Authorization: Bearer <key>".'));
  };
}
