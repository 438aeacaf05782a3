import { runCommand } from '../../cli/src/run-command.js';

await runCommand(['up', '--only', 'espn-fetcher']);
