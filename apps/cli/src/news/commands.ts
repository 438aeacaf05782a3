import type { Command } from 'commander';

export function addNewsCommands(_program: Command): void {}
