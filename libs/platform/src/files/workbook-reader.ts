import { UsageError } from '@sluice/platform/errors';
import type { Cell } from 'exceljs';
import { finished } from 'node:stream/promises';
import { fromBufferPromise } from 'yauzl';
import type { TableRow } from './cells.js';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;
const MAX_COLUMNS = 500;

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

function cellText(cell: Cell): string {
  if (cell.isMerged && cell.master !== cell) return '';
  return /^HYPERLINK\("([^"]+)"/i.exec(cell.formula ?? '')?.[1] ?? String(cell.text ?? '');
}

/** The visible sheets of an XLSX file. A cell that shows a name and links to a site gives both. */
export async function readWorkbook(bytes: Buffer): Promise<TableRow[][]> {
  const { default: excel } = await import('exceljs');
  const workbook = new excel.Workbook();
  try {
    await checkUnpackedSize(bytes);
    await workbook.xlsx.load(bytes as unknown as ArrayBuffer, { ignoreNodes: ['dataValidations'] });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError('The list is a zip file but not a readable .xlsx workbook; save it as .xlsx or CSV');
  }
  return workbook.worksheets
    .filter((sheet) => sheet.state !== 'hidden' && sheet.state !== 'veryHidden')
    .map((sheet) => {
      const rows: TableRow[] = [];
      sheet.eachRow((row, number) => {
        const cells = Array.from({ length: Math.min(row.cellCount, MAX_COLUMNS) }, (_, at) =>
          row.getCell(at + 1),
        );
        rows.push({ number, cells: cells.map(cellText), hyperlinks: cells.map((cell) => cell.hyperlink) });
      });
      return rows;
    });
}
