import { expect, it } from 'vitest';
import { EngineStoppedError } from '../../../dist/libs/platform/src/database/embedded/backend.js';
import { SluiceError } from '../../../dist/libs/platform/src/errors/index.js';
import { ProblemFilter } from '../../../dist/libs/platform/src/runtime/problem.filter.js';

// A request meets a stopped engine only by chance, so the error is handed to the filter.
function answerTo(error) {
  const response = { status: () => response, type: () => response, send: JSON.parse };
  const http = { getResponse: () => response, getRequest: () => ({ originalUrl: '/api/datasets' }) };
  return new ProblemFilter().catch(error, { getType: () => 'http', switchToHttp: () => http });
}

it("a stopped store is the server's trouble, and a refusal the client's", () => {
  expect(answerTo(new EngineStoppedError('No space left on device'))).toMatchObject({
    status: 503,
    detail: 'No space left on device',
  });
  expect(answerTo(new SluiceError('The slug is taken'))).toMatchObject({ status: 400 });
});
