import { UsageError } from '@sluice/platform/errors';
import type { IncomingMessage } from 'node:http';
import { checkFields } from '../checks.js';
import type { Faults } from '../faults/fault-plan.js';
import { jsonReply, type Reply } from '../faults/send-reply.js';
import type { EspnSite } from './espn-site.js';
import type { Gap } from './gaps.js';
import type { SimulatedSport } from './model/leagues.js';
import type { Scope } from './truth.js';

export const CONTROL_PREFIX = '/_simulator/';

const MAX_BODY_BYTES = 1024 * 1024;

const ACTIONS: Record<string, (site: EspnSite, query: URLSearchParams, body: unknown) => unknown> = {
  'GET requests': (site) => site.requests,
  'DELETE requests': (site) => void site.requests.splice(0),
  'GET truth': (site, query) =>
    site.truth(
      (query.get('sport') ?? 'FootballNcaa') as SimulatedSport,
      Number(query.get('year')),
      (query.get('scope') ?? undefined) as Scope | undefined,
    ),
  'PUT faults': (site, _query, body) => site.setFaults(body as Faults),
  'PUT gaps': (site, _query, body) => site.setGaps(body as Gap[]),
  'PUT now': (site, _query, body) => site.setNow(checkFields('The body', body, ['now']).now as string | null),
};

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new UsageError('The body is larger than 1 MB.');
    chunks.push(chunk);
  }
  try {
    return bytes ? JSON.parse(Buffer.concat(chunks).toString()) : undefined;
  } catch (cause) {
    throw new UsageError('The body is not JSON', { cause });
  }
}

/** The site's methods over HTTP, for a simulator in another process. These requests are not logged. */
export async function controlReply(site: EspnSite, url: URL, request: IncomingMessage): Promise<Reply> {
  const action = ACTIONS[`${request.method} ${url.pathname.slice(CONTROL_PREFIX.length)}`];
  if (!action) throw new UsageError(`Under ${CONTROL_PREFIX} there are: ${Object.keys(ACTIONS).join(', ')}.`);
  return jsonReply(200, action(site, url.searchParams, await readJson(request)) ?? { ok: true });
}
