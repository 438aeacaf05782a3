import { UsageError } from '@sluice/platform/errors';
import type { Sheet } from 'hucre';
import { finished } from 'node:stream/promises';
import { fromBufferPromise } from 'yauzl';
import { cellText, type TableRow } from './cells.js';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;
const MAX_COLUMNS = 500;
const LINK_FORMULA = /^HYPERLINK\("([^"]+)"/i;

/** Reads each part to its end, which fails as soon as one is larger than it declares. */
async function checkUnpackedSize(bytes: Buffer): Promise<void> {
  const zip = await fromBufferPromise(bytes);
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if ((unpacked += entry.uncompressedSize) > MAX_UNPACKED_BYTES)
      throw new UsageError(
        `The workbook unpacks to more than the limit of ${MAX_UNPACKED_BYTES >> 20} MB; save it as CSV`,
      );
    await finished((await zip.openReadStreamPromise(entry)).resume());
  }
}

function rowsOf({ rows, cells }: Sheet): TableRow[] {
  return rows.flatMap((values, row) => {
    const shown = values.slice(0, Math.min(values.findLastIndex((value) => value != null) + 1, MAX_COLUMNS));
    if (shown.length === 0) return [];
    const details = shown.map((_, column) => cells?.get(`${row},${column}`));
    return {
      number: row + 1,
      cells: shown.map(
        (value, column) => LINK_FORMULA.exec(details[column]?.formula ?? '')?.[1] ?? cellText(value),
      ),
      hyperlinks: details.map((cell) => cell?.hyperlink?.target),
    };
  });
}

/** The visible sheets of an XLSX file. A cell that shows a name and links to a site gives both. */
export async function readWorkbook(bytes: Buffer, maxRows: number): Promise<TableRow[][]> {
  const { readXlsx } = await import('hucre/xlsx');
  try {
    await checkUnpackedSize(bytes);
    const { sheets } = await readXlsx(bytes, {
      sheets: ({ hidden, veryHidden }) => !hidden && !veryHidden,
      maxRows,
    });
    return sheets.map(rowsOf);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      'The list is a zip file but not a readable .xlsx workbook; save it as .xlsx or CSV',
      { cause: error },
    );
  }
}
