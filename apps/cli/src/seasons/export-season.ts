import { kebabCase, parseRequest, RowExportQuery, type Sport } from '@sluice/contracts';
import type { Sql } from '@sluice/platform/database';
import { NotFoundError, SluiceError, UsageError } from '@sluice/platform/errors';
import { LEAGUES } from '@sluice/seasons/espn';
import {
  exportRows,
  READABLE_NAMES,
  type ReadableName,
  readableNamed,
  readablesOf,
  Season,
  teamsNamed,
} from '@sluice/seasons/tables';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';
import { sportOf, type SportOption } from './arguments.js';

interface ExportOptions extends SportOption {
  format: string;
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

export async function exportSeason(yearText: string, options: ExportOptions): Promise<void> {
  if (!/^\d{4}$/.test(yearText)) throw new UsageError(`"${yearText}" is not a year such as 2023.`);
  const sport = sportOf(options);
  const year = Number(yearText);
  const tables = options.tables?.map(tableNamed) ?? readablesOf(LEAGUES[sport].game);
  const given = {
    sport,
    seasonYear: year,
    format: options.format,
    week: options.week,
    seasonTypeId: options.seasonType,
  };
  const { format, ...filter } = parseRequest(RowExportQuery, given, { valuesAreText: true });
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
      const file = path.join(folder, `${table}.${format}`);
      written.push({ table, rows: await exportRows(database, table, filter, { format, file }), file });
    }
    return written;
  });
  printResult(options, { sport, seasonYear: year, format, folder, files }, () => textTable(files));
}
