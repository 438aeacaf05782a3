import type { Command } from 'commander';
import { commaList, commandGroup, defineCommand, oneOf, wholeNumber } from '../command-kit.js';
import { SERVICE_NAMES } from '../service-catalog.js';

function addDeadLetterCommands(program: Command): void {
  const group = commandGroup(
    program,
    'dead-letters',
    'List, replay or discard dead letters',
    'sluice dead-letters list',
  );
  const load = () => import('./dead-letters.js');

  defineCommand(group, 'list', 'List dead letters with their reasons', 'sluice dead-letters list --json')
    .option('--queue <name>', 'only this queue')
    .option('--run <id>', 'only this run')
    .option('--page <n>', 'which page of 50', wholeNumber(1))
    .action(async (options) => (await load()).listDeadLetters(options));

  defineCommand(
    group,
    'replay [id]',
    'Send one dead letter, or all, to its queue again',
    'sluice dead-letters replay',
  )
    .option('--queue <name>', 'only this queue')
    .option('--run <id>', 'only this run')
    .action(async (id, options) => (await load()).replayDeadLetters(id, options));

  defineCommand(group, 'discard <id>', 'Delete a dead letter', 'sluice dead-letters discard "$ID"').action(
    async (id, options) => (await load()).discardDeadLetter(id, options),
  );
}

function addStoreCommands(program: Command): void {
  const load = () => import('./store.js');

  defineCommand(program, 'migrate', "Bring the store's schema up to date", 'sluice migrate').action(
    async (options) => (await load()).migrateStore(options),
  );

  defineCommand(program, 'backup [file]', 'Save the whole store in one file', 'sluice backup sluice.backup')
    .option('--force', 'replace the file if it exists')
    .option('--incomplete', 'leave out, and name, the objects that a backup cannot hold')
    .action(async (file, options) => (await load()).backUpStore(file, options));

  defineCommand(
    program,
    'restore <file>',
    'Load a backup into an empty store, embedded or PostgreSQL',
    'DATABASE_URL=postgres://sluice@localhost/sluice sluice restore sluice.backup',
  ).action(async (file, options) => (await load()).restoreStore(file, options));
}

export function addOperationCommands(program: Command): void {
  defineCommand(
    program,
    'up',
    'Run the services until stopped',
    'sluice up --only provider-api,tier-scheduler',
  )
    .option('--only <services>', `some of: ${SERVICE_NAMES.join(', ')}`, (text) => [
      ...new Set((commaList(text).length > 0 ? commaList(text) : [text]).map(oneOf(SERVICE_NAMES))),
    ])
    .action(async (options) => (await import('./up.js')).up(options));

  defineCommand(
    program,
    'sql <statement>',
    'Run SQL on the store',
    'sluice sql "SELECT count(*) FROM contests"',
  ).action(async (statement, options) => (await import('./sql.js')).runSql(statement, options));

  defineCommand(
    program,
    'doctor',
    'Check the configuration, the database and the broker, and with --live the outside services',
    'sluice doctor --live --outlet gazette.example',
  )
    .option('--live', "also try ESPN's two APIs and both web archives, with at most 30 requests")
    .option('--sport <sport>', 'the league to try (default: FootballNcaa)')
    .option(
      '--season <year>',
      'the season to try (default: the one before the latest)',
      wholeNumber(1900, 2999),
    )
    .option('--outlet <address>', 'also try this news site')
    .option('--record <file>', 'write the requests and answers to a file, for a bug report')
    .option('--force', 'replace that file if it exists')
    .action(async (options) => (await import('./doctor/doctor.js')).doctor(options));

  addStoreCommands(program);
  addDeadLetterCommands(program);
}
