import { loadSettings, StoreSettings } from '@sluice/platform/config';
import { type Database, openDatabase, startAfresh } from '@sluice/platform/database';
import { SluiceError } from '@sluice/platform/errors';
import { configureLogging } from '@sluice/platform/telemetry';
import { stopSignal } from '@sluice/platform/work';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { describeNewsDemo, runNewsDemo } from './news-demo.js';
import { describeSeasonDemo, runSeasonDemo } from './season-demo.js';
import { SCHEMAS } from '../schemas.js';

const MARKER = 'demo-data';
// The demo must not reach the operator's database, broker or notification channels.
const OPERATORS_VARIABLES = /^(DATABASE_URL|AMQP_URL|ESPN_|ENABLE_|SLUICE_(WEBHOOK|SLACK|SMTP|EMAIL)_)/;

/** The demo starts afresh each time, so it takes only a folder that is empty or its own. */
async function openEmptyStore(folder: string): Promise<Database> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const files = await readdir(folder);
  if (files.length > 0 && !files.includes(MARKER)) {
    throw new SluiceError(
      `${folder} holds files that the demo did not make. Name another folder with --dir.`,
    );
  }
  await writeFile(path.join(folder, MARKER), 'Simulated data. "sluice demo" replaces it.\n');
  const database = await openDatabase(SCHEMAS, { settings: { ...new StoreSettings(), dataDir: folder } });
  if (!database.embedded?.isOwner) {
    await database.close();
    throw new SluiceError(`Another sluice process is using ${folder}. Stop it, and run the demo again.`);
  }
  if (files.length > 0) await startAfresh(database);
  return database;
}

function nextSteps(folder: string): string {
  const sluice = process.env.npm_lifecycle_event ? 'npx sluice' : 'sluice';
  const onDemo = `SLUICE_DATA_DIR=${/^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", `'\\''`)}'`} ${sluice}`;
  return [
    'Try next:',
    '  # The console and the API on this data, at http://127.0.0.1:3000',
    `  ${onDemo} up`,
    '  # Query it',
    `  ${onDemo} sql "SELECT name, away_score, home_score FROM contests LIMIT 5"`,
    '  # A real season from ESPN, at one request a second; --dry-run estimates the time',
    `  ${sluice} source 2023 --wait`,
  ].join('\n');
}

export async function demo(options: JsonOption & { dir?: string }): Promise<void> {
  for (const name of Object.keys(process.env)) if (OPERATORS_VARIABLES.test(name)) delete process.env[name];
  process.env.LOG_LEVEL ||= 'error';
  // Its sites are on this machine, where no proxy can reach them.
  process.env.no_proxy = '*';
  configureLogging('demo', 'warn');
  const dataDir = options.dir ?? `${loadSettings(StoreSettings).dataDir.replace(/[\\/]+$/, '')}-demo`;
  const signal = stopSignal();
  printNote(`Preparing an embedded store in ${dataDir}`);
  const database = await openEmptyStore(dataDir);
  try {
    printNote('Sourcing a small season from a simulated ESPN');
    const season = await runSeasonDemo(database, signal);
    printNote('Collecting two datasets from simulated news outlets');
    const news = await runNewsDemo(database, path.join(dataDir, 'report.html'), signal);
    const sections = [
      '',
      describeSeasonDemo(season),
      describeNewsDemo(news),
      nextSteps(dataDir),
      `Open the report on local news in a browser: ${news.report.file}`,
    ];
    printResult(options, { dataDir, season, news }, () => sections.join('\n\n').slice(1));
  } finally {
    await database.close();
  }
}
