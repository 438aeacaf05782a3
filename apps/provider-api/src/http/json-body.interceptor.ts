import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  PayloadTooLargeException,
} from '@nestjs/common';
import { InvalidInputError } from '@sluice/contracts';
import express, { type Request, type Response } from 'express';
import { promisify } from 'node:util';

const MAX_JSON_BYTES = 1_000_000;
const MAX_JSON_DEPTH = 20;

function depthOf(value: unknown): number {
  let depth = 0;
  for (let level = [value]; level.length > 0 && depth <= MAX_JSON_DEPTH; depth++) {
    level = level.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : []));
  }
  return depth;
}

const parse = promisify(
  express.json({ limit: MAX_JSON_BYTES, type: ['application/json', '+json'], strict: false }),
);

async function readJson(request: Request, response: Response): Promise<void> {
  await parse(request, response).catch((error: Error & { type?: string }) => {
    if (error.type === 'entity.too.large') throw new PayloadTooLargeException('A JSON body may hold 1 MB.');
    if (error.type === 'entity.parse.failed')
      throw InvalidInputError.of('body', `is not valid JSON: ${error.message}`);
    throw error;
  });
  if (depthOf(request.body) > MAX_JSON_DEPTH)
    throw InvalidInputError.of('body', `nests more than ${MAX_JSON_DEPTH} levels deep`);
}

/** Reads a JSON body once the guard has let its request in. Any other type stays a stream, as uploads need. */
@Injectable()
export class JsonBodyInterceptor implements NestInterceptor {
  async intercept(context: ExecutionContext, next: CallHandler) {
    const http = context.switchToHttp();
    if (context.getType() === 'http') await readJson(http.getRequest(), http.getResponse());
    return next.handle();
  }
}
