import { describeError } from '@sluice/platform/errors';
import { lookup } from 'node:dns/promises';
import { Agent, type Dispatcher } from 'undici';
import { AddressGuard } from './address-guard.js';
import { guardedConnector, type Resolver } from './guarded-connector.js';
import { type ResponseHeaders, userAgent } from './headers.js';
import { type BreakerOptions, HostBreakers } from './host-breakers.js';
import { HttpError } from './http-error.js';
import { decompress, readBounded, tooLarge } from './response-body.js';

export interface HttpLimits {
  /** From the start of the request to the last byte of the body. Default 30,000. */
  timeoutMs: number;
  /** Bytes on the wire. Default 10 MiB. */
  maxBytes: number;
  /** Bytes after decompression. Default 20 MiB. */
  maxDecodedBytes: number;
}

export interface HttpClientOptions extends Partial<HttpLimits> {
  /** Where a site's owner can reach the operator; it goes into the User-Agent. */
  contactUrl?: string;
  /** Default: public addresses only. `'off'` is for an origin that the operator chose. */
  guard?: AddressGuard | 'off';
  resolver?: Resolver;
  /** The most connections to one origin. Default: no limit. A limit of 1 needs no pool, which saves 25 KB an origin. */
  connections?: number;
  breaker?: BreakerOptions | 'off';
}

export interface HttpRequest extends Partial<HttpLimits> {
  url: string;
  method?: 'GET' | 'HEAD' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** Return false to hang up after the headers; the response then has an empty body. */
  wantsBody?: (status: number, headers: ResponseHeaders) => boolean;
}

export interface HttpResponse {
  url: string;
  status: number;
  headers: ResponseHeaders;
  /** Whole and decompressed. */
  body: Buffer;
  /** Time to the response's headers. */
  latencyMs: number;
  /** When the headers arrived, by `performance.now()`. */
  answeredAt: number;
}

const DEFAULT_LIMITS: HttpLimits = { timeoutMs: 30_000, maxBytes: 10 << 20, maxDecodedBytes: 20 << 20 };

function parseTarget(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new HttpError('bad-url', `"${text.slice(0, 200)}" is not an http or https URL`);
}

function flatten(headers: Dispatcher.ResponseData['headers']): ResponseHeaders {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, Array.isArray(value) ? value.at(-1) : value]),
  );
}

/** Sends exactly one request a call. Pacing, robots.txt, redirects and retries are the caller's steps. */
export class HttpClient {
  private readonly agent: Agent;
  private readonly breakers?: HostBreakers;
  private readonly defaultHeaders: Record<string, string>;

  constructor(private readonly options: HttpClientOptions = {}) {
    const { guard = new AddressGuard(), resolver = (name) => lookup(name, { all: true }), breaker } = options;
    this.agent = new Agent({
      connect: guardedConnector(guard, resolver, options.timeoutMs ?? DEFAULT_LIMITS.timeoutMs),
      connections: options.connections,
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: 64 * 1024,
    });
    if (breaker !== 'off') this.breakers = new HostBreakers(breaker);
    this.defaultHeaders = {
      'user-agent': userAgent(options.contactUrl),
      accept: '*/*',
      'accept-encoding': 'gzip, deflate, br',
    };
  }

  /** Resolves with a response of any status. Throws only `HttpError`. */
  async request(request: HttpRequest): Promise<HttpResponse> {
    const url = parseTarget(request.url);
    const send = () => this.send(url, request);
    return this.breakers ? this.breakers.run(url.host, send) : send();
  }

  async close(): Promise<void> {
    this.breakers?.close();
    await this.agent.destroy();
  }

  private limit(name: keyof HttpLimits, request: HttpRequest): number {
    return request[name] ?? this.options[name] ?? DEFAULT_LIMITS[name];
  }

  private async send(url: URL, request: HttpRequest): Promise<HttpResponse> {
    const timeoutMs = this.limit('timeoutMs', request);
    const controller = new AbortController();
    const abort = () => controller.abort(new HttpError('aborted', 'the request was cancelled'));
    const timer = setTimeout(
      () => controller.abort(new HttpError('timeout', `no complete answer within ${timeoutMs / 1000} s`)),
      timeoutMs,
    );
    request.signal?.addEventListener('abort', abort);
    if (request.signal?.aborted) abort();
    try {
      return await this.exchange(url, request, controller.signal);
    } catch (error) {
      if (controller.signal.aborted) throw controller.signal.reason;
      throw error instanceof HttpError ? error : new HttpError('network', describeError(error));
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener('abort', abort);
    }
  }

  private async exchange(url: URL, request: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
    const startedAt = performance.now();
    const reply = await this.agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: request.method ?? 'GET',
      headers: { ...this.defaultHeaders, ...request.headers },
      body: request.body,
      signal,
    });
    const answeredAt = performance.now();
    const latencyMs = answeredAt - startedAt;
    const headers = flatten(reply.headers);
    const head = { url: request.url, status: reply.statusCode, headers, latencyMs, answeredAt };
    try {
      if (request.wantsBody?.(head.status, headers) === false) return { ...head, body: Buffer.alloc(0) };
      const maxBytes = this.limit('maxBytes', request);
      if (request.method !== 'HEAD' && Number(headers['content-length']) > maxBytes) {
        throw tooLarge('the response', maxBytes);
      }
      const wire = await readBounded(reply.body, maxBytes).catch((error: unknown) => {
        throw error instanceof HttpError ? error : new HttpError('truncated', 'the body ends early');
      });
      const maxDecodedBytes = this.limit('maxDecodedBytes', request);
      return { ...head, body: await decompress(wire, headers['content-encoding'] ?? '', maxDecodedBytes) };
    } finally {
      if (!reply.body.readableEnded) reply.body.on('error', () => {}).destroy();
    }
  }
}
