import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { InvalidInputError, type Problem } from '@sluice/contracts';
import { isDatabaseOutage } from '@sluice/platform/database';
import { ConflictError, describeError, NotFoundError, SluiceError } from '@sluice/platform/errors';
import { log } from '@sluice/platform/telemetry';
import type { Request, Response } from 'express';
import { STATUS_CODES } from 'node:http';
import { throwError } from 'rxjs';

function problemOf(error: unknown): Pick<Problem, 'status' | 'detail' | 'errors'> {
  const detail = describeError(error);
  if (error instanceof InvalidInputError) return { status: 400, detail, errors: error.problems };
  if (error instanceof NotFoundError) return { status: 404, detail };
  if (error instanceof ConflictError) return { status: 409, detail };
  if (error instanceof SluiceError) return { status: isDatabaseOutage(error) ? 503 : 400, detail };
  if (error instanceof HttpException) return { status: error.getStatus(), detail: error.message };
  if (isDatabaseOutage(error))
    return { status: 503, detail: 'The database is unavailable. Try again shortly.' };
  // Express and its body parsers mark the client's own mistakes with a status.
  const { status } = error as { status?: number };
  if (status && status >= 400 && status < 500) return { status, detail };
  log.error({ err: error }, 'A request failed');
  return { status: 500, detail: "The request failed. The server's log has the cause." };
}

/** Answers a failed request in RFC 9457 form. A message handler's error goes on to the dispatcher. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): unknown {
    if (host.getType() === 'rpc') return throwError(() => error);
    const response = host.switchToHttp().getResponse<Response>();
    const problem = problemOf(error);
    if (response.headersSent) return response.destroy();
    const instance = host.switchToHttp().getRequest<Request>().originalUrl.split('?')[0]!;
    const body: Problem = { type: 'about:blank', title: STATUS_CODES[problem.status]!, ...problem, instance };
    return response.status(problem.status).type('application/problem+json').send(JSON.stringify(body));
  }
}
