import { describeError, SluiceError, UsageError } from '@sluice/platform/errors';
import { CommanderError } from 'commander';
import { limitHeapGrowth } from './heap.js';
import { createProgram } from './program.js';

limitHeapGrowth('usual');

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  // Known by name, since importing the contracts here would slow every command's start.
  const isInvalidInput = error instanceof Error && error.name === 'InvalidInputError';
  const expected = isInvalidInput || error instanceof SluiceError || !(error instanceof Error);
  process.stderr.write(`error: ${expected ? describeError(error) : error.stack}\n`);
  return isInvalidInput || error instanceof UsageError ? EXIT_USAGE : EXIT_FAILED;
}

// `sluice … | head` closes the pipe early, and that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
