import type { Command } from 'commander';

export function addSeasonCommands(_program: Command): void {}
