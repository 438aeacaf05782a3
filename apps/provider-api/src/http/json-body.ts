import { PayloadTooLargeException } from '@nestjs/common';
import { InvalidInputError } from '@sluice/contracts';
import express, { type RequestHandler } from 'express';

const MAX_JSON_BYTES = 1_000_000;
const MAX_JSON_DEPTH = 20;

function depthOf(value: unknown): number {
  let depth = 0;
  for (let level = [value]; level.length > 0 && depth <= MAX_JSON_DEPTH; depth++) {
    level = level.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : []));
  }
  return depth;
}

/** Reads JSON bodies. Any other type stays a stream for its route to read, as uploads need. */
export function jsonBody(): RequestHandler {
  const parse = express.json({ limit: MAX_JSON_BYTES, type: ['application/json', '+json'], strict: false });
  return (request, response, next) =>
    parse(request, response, (error?: unknown) => {
      const { type, message } = (error ?? {}) as { type?: string; message?: string };
      if (type === 'entity.too.large')
        return next(new PayloadTooLargeException('A JSON body may hold 1 MB.'));
      if (type === 'entity.parse.failed')
        return next(InvalidInputError.of('body', `is not valid JSON: ${message}`));
      if (depthOf(request.body) > MAX_JSON_DEPTH) {
        return next(InvalidInputError.of('body', `nests more than ${MAX_JSON_DEPTH} levels deep`));
      }
      next(error);
    });
}
