import type { Command } from 'commander';

export function addArticleCommands(_program: Command): void {}
