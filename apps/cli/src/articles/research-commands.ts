import type { Command } from 'commander';
import { commandGroup, defineCommand } from '../command-kit.js';

function addSampling(program: Command): void {
  defineCommand(
    program,
    'sample',
    "Draw a seeded, stratified sample as a sheet for people to code, without the model's answers",
    'sluice sample --dataset Mizzou --size 200 --seed 7 --output sample.xlsx',
  )
    .requiredOption('--dataset <slug>', 'the dataset')
    .option('--size <articles>', 'how many (default: 200)')
    .option('--seed <number>', 'the same seed draws the same articles (default: 1)')
    .option(
      '--by <strata>',
      'draw equally from each topic, outlet, originality or locality, or none (default: topic)',
    )
    .option('--format <format>', "csv or xlsx (default: the output's extension, or csv)")
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .option('--force', 'replace the file if it exists, with any answers in it')
    .action(async (options) => (await import('./sample.js')).sample(options));

  defineCommand(
    program,
    'agreement <sheets...>',
    'Read coded samples back, and measure how the coders agree with each other and with the model',
    'sluice agreement first-coder.xlsx second-coder.xlsx --store',
  )
    .option('--dataset <slug>', 'the dataset (default: the one that the sheets name)')
    .option('--store', "keep the coders' majority answers as corrections, and the error rates for the report")
    .option('--encoding <name>', 'of a text file, such as windows-1252 (default: detected)')
    .action(async (files: string[], options) => (await import('./sample.js')).agreement(files, options));
}

export function addResearchCommands(program: Command): void {
  defineCommand(
    program,
    'report',
    'Show which places get original local news, on which topics, and how complete the collection was',
    'sluice report --dataset Mizzou --format html --output mizzou.html',
  )
    .requiredOption('--dataset <slug>', 'the dataset')
    .option('--by <view>', 'a row for each county, outlet, topic, week, month or author (default: county)')
    .option('--from <date>', 'only from this day on, such as 2025-03-01')
    .option('--to <date>', 'only up to and including this day')
    .option(
      '--format <format>',
      "csv, xlsx, parquet, json or html (default: the output's extension, or a table)",
    )
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .action(async (options) => (await import('./report.js')).report(options));
  addSampling(program);
  defineCommand(
    commandGroup(program, 'dataset', 'Import and manage datasets of news outlets', 'sluice dataset list'),
    'wire <slug>',
    'List or change the names that a dataset counts as wire services',
    'sluice dataset wire Mizzou --add Missourinet "Missouri News Network"',
  )
    .option('--add <names...>', 'count these as wire services')
    .option('--remove <names...>', 'no longer count these')
    .action(async (slug: string, options) =>
      (await import('./wire-services.js')).wireServices(slug, options),
    );
}
