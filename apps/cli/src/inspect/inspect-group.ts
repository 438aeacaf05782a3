import type { Command } from 'commander';
import { commandGroup } from '../command-kit.js';

/** The parent of `inspect page`, `inspect feed` and the others. */
export function inspectGroup(program: Command): Command {
  return commandGroup(
    program,
    'inspect',
    'Show what Sluice would make of an input, with no database',
    'sluice inspect page story.html --json',
  );
}
