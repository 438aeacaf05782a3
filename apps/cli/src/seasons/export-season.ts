import { GameQuery, kebabCase, parseRequest, type Sport } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { NotFoundError, SluiceError, UsageError } from '@sluice/platform/errors';
import { defuseFormula, exportTable, type Row, writeParquet } from '@sluice/platform/files';
import {
  columnsIn,
  pagesOfRows,
  READABLE_NAMES,
  type ReadableName,
  readableNamed,
  Season,
  type TableColumn,
  teamsNamed,
} from '@sluice/seasons/tables';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { sportOf, type SportOption } from './arguments.js';

interface ExportOptions extends SportOption {
  format: 'csv' | 'jsonl' | 'parquet';
  out?: string;
  tables?: string[];
  team?: string;
  week?: string;
  seasonType?: string;
}

function tableNamed(text: string): ReadableName {
  const table = readableNamed(text);
  if (!table)
    throw new UsageError(`--tables: "${text}" is unknown. Allowed values: ${READABLE_NAMES.join(', ')}.`);
  return table;
}

async function teamIdOf(sql: Sql, sport: Sport, year: number, name: string): Promise<string> {
  const teams = await teamsNamed(sql, sport, year, name);
  if (teams.length === 1) return teams[0]!.id;
  const choices = teams.map(({ id, displayName }) => `${id} (${displayName})`).join(', ');
  throw new UsageError(
    choices
      ? `--team: "${name}" could be any of ${choices}. Give its id.`
      : `--team: no team of ${sport} ${year} has the id, name or abbreviation "${name}".`,
  );
}

// A statistic shown as "-3" or "--" runs nothing, and a mark on it would spoil it for analysis.
const inert = (value: unknown) =>
  typeof value === 'string' && !/^[-+]{0,2}[\d.]*$/.test(value) ? defuseFormula(value) : value;

async function writeTable(
  file: string,
  format: ExportOptions['format'],
  columns: TableColumn[],
  pages: AsyncIterable<Row[]>,
) {
  if (format === 'parquet') return writeParquet(file, columns, pages);
  async function* rows() {
    for await (const page of pages) {
      yield* format === 'csv'
        ? page.map((row) => Object.fromEntries(columns.map(({ name }) => [name, inert(row[name])])))
        : page;
    }
  }
  const table = { columns: columns.map(({ name }) => name), rows: rows(), forSpreadsheet: false };
  await pipeline(exportTable(format, table), createWriteStream(file));
}

export async function exportSeason(yearText: string, options: ExportOptions): Promise<void> {
  if (!/^\d{4}$/.test(yearText)) throw new UsageError(`"${yearText}" is not a year such as 2023.`);
  const [sport, year, { format }] = [sportOf(options), Number(yearText), options];
  const tables = options.tables?.map(tableNamed) ?? READABLE_NAMES;
  const given = { sport, seasonYear: year, week: options.week, seasonTypeId: options.seasonType };
  const filter = parseRequest(GameQuery, given, { valuesAreText: true });
  const folder = options.out ?? `${kebabCase(sport)}-${year}`;
  const files = await withDatabase(async (database) => {
    if (!(await database.manager.existsBy(Season, { sport, year })))
      throw new NotFoundError(`${sport} ${year} is not in the tables. "sluice source ${year}" brings it.`);
    if (options.team !== undefined) filter.teamId = await teamIdOf(database, sport, year, options.team);
    await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
      throw new SluiceError(`Cannot write to the folder ${folder}`, { cause });
    });
    const written = [];
    for (const table of tables) {
      const result = { table, rows: 0, file: path.join(folder, `${table}.${format}`) };
      const pages = async function* () {
        for await (const page of pagesOfRows(database, table, filter)) {
          result.rows += page.length;
          yield page;
        }
      };
      // An export that is cut short leaves no file that looks whole.
      const draft = `${result.file}.partial`;
      try {
        await writeTable(draft, format, await columnsIn(database, table), pages());
        await rename(draft, result.file);
      } finally {
        await rm(draft, { force: true });
      }
      written.push(result);
    }
    return written;
  });
  printResult(options, { sport, seasonYear: year, format, folder, files }, () => textTable(files));
}
