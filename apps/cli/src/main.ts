import { EXIT_USAGE, reportFailure } from '@sluice/platform/errors';
import { CommanderError } from 'commander';
import { limitHeapGrowth } from './heap.js';
import { createProgram } from './program.js';

limitHeapGrowth('usual');

// `sluice … | head` closes the pipe early, and that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? 0 : reportFailure(error));
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else process.exitCode = reportFailure(error);
}
