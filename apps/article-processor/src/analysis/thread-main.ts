import { describeError } from '@sluice/platform/errors';
import { parentPort } from 'node:worker_threads';
import { type Operations, operations } from './operations.js';

export type Reply = { result: unknown } | { error: string };

parentPort!.on('message', ({ name, input }: { name: keyof Operations; input: never }) => {
  try {
    parentPort!.postMessage({ result: operations[name](input) } satisfies Reply);
  } catch (error) {
    parentPort!.postMessage({ error: describeError(error) } satisfies Reply);
  }
});
