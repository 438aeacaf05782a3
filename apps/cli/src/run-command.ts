import { EXIT_USAGE, reportFailure } from '@sluice/platform/errors';
import { CommanderError } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { createProgram } from './program.js';

/** Runs `sluice` with these arguments, as this process's whole work. */
export async function runCommand(args: string[]): Promise<void> {
  // V8 would let the heap grow to four times what is live, which a laptop or a container's limit notices.
  setFlagsFromString('--heap-growing-percent=50');

  // `sluice … | head` closes the pipe early, and that is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    process.exit(error.code === 'EPIPE' ? 0 : reportFailure(error));
  });

  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    else process.exitCode = reportFailure(error);
  }
}
