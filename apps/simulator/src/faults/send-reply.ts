import type { ServerResponse } from 'node:http';
import type { FaultKind } from './fault-plan.js';

export interface Reply {
  status: number;
  contentType: string;
  body: string | Buffer;
  headers?: Record<string, string>;
  /** A header line that Node would refuse to send. */
  rawHeader?: string;
}

export function jsonReply(status: number, value: unknown): Reply {
  return { status, contentType: 'application/json;charset=utf-8', body: JSON.stringify(value) };
}

function htmlReply(status: number, title: string, headers?: Record<string, string>): Reply {
  const body = `<!DOCTYPE html><html><head><title>${title}</title></head><body><h1>${title}</h1></body></html>`;
  return { status, contentType: 'text/html', body, headers };
}

const REPLACEMENTS: Partial<Record<FaultKind, Reply>> = {
  '500': htmlReply(500, 'Internal Server Error'),
  '503': htmlReply(503, 'Service Unavailable'),
  '429': htmlReply(429, 'Too Many Requests', { 'retry-after': '1' }),
  '403': htmlReply(403, 'Access Denied'),
  challenge: htmlReply(403, 'Just a moment...', { 'cf-mitigated': 'challenge' }),
  html: htmlReply(200, 'We will be right back'),
  empty: { ...jsonReply(200, null), body: '' },
  null: jsonReply(200, null),
};

const FILLER = Buffer.alloc(64 * 1024, ' ');

function sendForever(response: ServerResponse): void {
  // A turn of the event loop between chunks keeps other requests served.
  response.write(FILLER, (error) => {
    if (!error && !response.destroyed) setImmediate(sendForever, response);
  });
}

/** Sends `reply`, spoilt by `fault` if there is one. Returns the status sent, or 0 when none is. */
export function sendReply(response: ServerResponse, reply: Reply, fault?: FaultKind): number {
  if (reply.rawHeader && !fault) {
    const head = [
      `HTTP/1.1 ${reply.status} OK`,
      `Content-Type: ${reply.contentType}`,
      reply.rawHeader,
      'Connection: close',
    ];
    response.socket?.end(
      Buffer.concat([Buffer.from(`${head.join('\r\n')}\r\n\r\n`), Buffer.from(reply.body)]),
    );
    return reply.status;
  }
  if (fault === 'reset') response.socket?.resetAndDestroy();
  if (fault === 'reset' || fault === 'hang') return 0;

  const { status, contentType, body, headers } = (fault && REPLACEMENTS[fault]) ?? reply;
  if (fault === 'endless') {
    sendForever(response.writeHead(200, { 'content-type': contentType }));
    return 200;
  }
  const bytes = typeof body === 'string' ? Buffer.from(body) : body;
  response.writeHead(status, { 'content-type': contentType, 'content-length': bytes.length, ...headers });
  if (fault === 'truncated') response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  else response.end(bytes);
  return status;
}
