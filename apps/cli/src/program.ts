import { VERSION } from '@sluice/platform/package-info';
import { Command } from 'commander';
import { addArticleCommands } from './articles/commands.js';
import { addDemoCommand } from './demo/commands.js';
import { addManifestCommands } from './manifests/commands.js';
import { addNewsCommands } from './news/commands.js';
import { addOperationCommands } from './operations/commands.js';
import { addPageCommands } from './pages/commands.js';
import { addSeasonCommands } from './seasons/commands.js';
import { addSimulatorCommands } from './simulator/commands.js';

/** Each `commands.ts` only declares flags. An action imports its code when it runs, so start-up stays quick. */
export function createProgram(): Command {
  const program = new Command('sluice')
    .description('Collects ESPN seasons and local news, politely and without losing any.')
    .version(VERSION)
    .showSuggestionAfterError()
    .addHelpText('after', '\nExample:\n  sluice demo')
    .exitOverride();
  addDemoCommand(program);
  addOperationCommands(program);
  addSeasonCommands(program);
  addNewsCommands(program);
  addManifestCommands(program);
  addArticleCommands(program);
  addPageCommands(program);
  addSimulatorCommands(program);
  return program;
}
