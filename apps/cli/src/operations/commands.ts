import type { Command } from 'commander';

export function addOperationCommands(_program: Command): void {}
