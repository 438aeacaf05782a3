import { describeError, UsageError } from '@sluice/platform/errors';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { jsonReply, sendReply } from '../faults/send-reply.js';
import { listen, type Listening } from '../listen.js';
import { CONTROL_PREFIX, controlReply } from './control-api.js';
import { EspnSite, type EspnSiteOptions } from './espn-site.js';
import { Overlay } from './overlay.js';

export interface EspnSimulatorOptions extends EspnSiteOptions {
  /** Default: a free port. */
  port?: number;
  /** Default: loopback. */
  host?: string;
  /** A folder of captured documents with a `manifest.json`, to lay over the generated ones. */
  documentsDirectory?: string;
}

export type EspnSimulator = EspnSite & Listening;

async function answer(site: EspnSite, request: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    const url = new URL(request.url ?? '/', 'http://espn.invalid');
    if (url.pathname.startsWith(CONTROL_PREFIX)) sendReply(response, await controlReply(site, url, request));
    else await site.serve(url, request, response);
  } catch (error) {
    const code = error instanceof UsageError ? 400 : 500;
    sendReply(response, jsonReply(code, { error: { message: describeError(error), code } }));
  }
}

/** Serves a generated ESPN. Its `url` is the value for `ESPN_BASE_URL`. */
export async function startEspnSimulator(options: EspnSimulatorOptions = {}): Promise<EspnSimulator> {
  const { documentsDirectory, port, host } = options;
  const site = new EspnSite(options, documentsDirectory ? await Overlay.load(documentsDirectory) : undefined);
  return Object.assign(
    site,
    await listen((request, response) => void answer(site, request, response), port, host),
  );
}
