import { type CanActivate, type ExecutionContext, ForbiddenException, Injectable } from '@nestjs/common';
import { ServerSettings } from '@sluice/platform/config';
import type { Request } from 'express';
import { isLoopback } from './loopback.js';

/** How a Prometheus in a container names the machine that it runs on. */
const CONTAINER_HOST = /^host\.(docker|containers)\.internal(:\d+)?$/i;

/**
 * A page in the operator's browser can reach a loopback server under a name of its own. A server that has a key, or
 * that listens to other machines, is scraped under names that it cannot know.
 */
@Injectable()
export class MetricsGuard implements CanActivate {
  constructor(private readonly server: ServerSettings) {}

  canActivate(context: ExecutionContext): boolean {
    if (this.server.apiKey || !isLoopback(this.server.host)) return true;
    const { host = '' } = context.switchToHttp().getRequest<Request>().headers;
    if (isLoopback(host) || CONTAINER_HOST.test(host)) return true;
    throw new ForbiddenException(`The Host header "${host}" is not a loopback name.`);
  }
}
