import type { Command } from 'commander';
import { defineCommand } from '../command-kit.js';

export function addDemoCommand(program: Command): void {
  defineCommand(program, 'demo', 'Run both jobs against the simulator, then show a summary', 'sluice demo')
    .option('--dir <folder>', 'where to keep its data; by default the data folder\'s name with "-demo"')
    .action(async (options) => (await import('./demo.js')).demo(options));
}
