import type { Command } from 'commander';

export function addSimulatorCommands(_program: Command): void {}
