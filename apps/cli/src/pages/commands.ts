import type { Command } from 'commander';

export function addPageCommands(_program: Command): void {}
