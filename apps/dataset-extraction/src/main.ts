import { runCommand } from '../../cli/src/run-command.js';

await runCommand(['up', '--only', 'dataset-extraction']);
