import {
  type CanActivate,
  type ExecutionContext,
  ForbiddenException,
  Injectable,
  UnauthorizedException,
} from '@nestjs/common';
import { ServerSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import { isLoopback } from '@sluice/platform/runtime';
import type { Request, Response } from 'express';
import { createHash, timingSafeEqual } from 'node:crypto';

const DATA_ROUTE = /^\/api\//i;

const digest = (text: string) => createHash('sha256').update(text).digest();

export function assertSafeToBind({ host, apiKey }: ServerSettings): void {
  if (apiKey || isLoopback(host)) return;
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
  if (!isLoopback(host)) return `The Host header "${host}" is not a loopback name.`;
  if (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`) {
    return `Requests from the origin ${origin} are not allowed.`;
  }
  return undefined;
}

/** Guards the data routes. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly server: ServerSettings) {}

  canActivate(context: ExecutionContext): boolean {
    if (context.getType() !== 'http') return true;
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    if (!DATA_ROUTE.test(request.path)) return true;
    const { apiKey } = this.server;
    if (apiKey) {
      if (hasKey(request, apiKey)) return true;
      http.getResponse<Response>().setHeader('WWW-Authenticate', 'Bearer');
      throw new UnauthorizedException('Send the API key in the header "Authorization: Bearer <key>".');
    }
    const refusal = foreignCaller(request);
    if (refusal) throw new ForbiddenException(`${refusal} Set SLUICE_API_KEY to serve other callers.`);
    return true;
  }
}
