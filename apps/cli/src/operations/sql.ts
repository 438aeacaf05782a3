import { SluiceError } from '@sluice/platform/errors';
import { type JsonOption, printResult } from '../command-kit.js';
import { withDatabase } from '../lifecycle.js';
import { textTable } from '../text-table.js';

const AN_HOUR_MS = 3_600_000;

export async function runSql(text: string, options: JsonOption): Promise<void> {
  const query = { text, query_timeout: AN_HOUR_MS };
  const result = await withDatabase((database) =>
    database.withConnection(async (client) => {
      try {
        return [await client.query(query)].flat().at(-1)!;
      } catch (cause) {
        throw new SluiceError('The statement failed', { cause });
      } finally {
        // The embedded store has one session, which the services share.
        if (database.embedded) await client.query(`ROLLBACK; RESET ALL; SET TIME ZONE 'UTC'`);
      }
    }),
  );
  const summary = result.fields.length > 0 ? '(no rows)' : [result.command, result.rowCount].join(' ').trim();
  printResult(options, result.rows as object[], (rows) => (rows.length > 0 ? textTable(rows) : summary));
}
