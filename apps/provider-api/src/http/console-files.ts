import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import express, { type RequestHandler } from 'express';
import path from 'node:path';

// Only the console's own files may run, so collected text could do nothing even if it became markup.
const CONTENT_SECURITY_POLICY =
  "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/** Serves the built console at `/`. It holds no data, so it needs no key. */
export function consoleFiles(): RequestHandler {
  return express.static(path.join(PACKAGE_ROOT, 'dist', 'apps', 'console'), {
    setHeaders(response) {
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      response.setHeader('Referrer-Policy', 'no-referrer');
    },
  });
}
