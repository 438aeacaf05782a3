import { runUserStatement } from '@sluice/platform/database';
import { rebuildNotice } from '@sluice/seasons/tables';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';

/** A second column of the same name becomes `name_2`, since a row's keys must differ. */
function distinctNames(names: string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let copy = 2;
    while (taken.has(`${name}_${copy}`)) copy++;
    taken.add(`${name}_${copy}`);
    return `${name}_${copy}`;
  });
}

export async function runSql(text: string, options: JsonOption): Promise<void> {
  const { fields, rows, command, rowCount } = await withDatabase(async (database) => {
    const notice = /play|drive|rating|shots|at_bats|pitches/i.test(text) && (await rebuildNotice(database));
    if (notice) printNote(notice);
    return runUserStatement(database, text);
  });
  const names = distinctNames(fields.map(({ name }) => name));
  const records = rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
  const summary = fields.length > 0 ? '(no rows)' : [command, rowCount].join(' ').trim();
  printResult(options, records, () => (records.length > 0 ? textTable(records) : summary));
}
