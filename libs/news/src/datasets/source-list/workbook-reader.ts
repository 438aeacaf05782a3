import { UsageError } from '@sluice/platform/errors';
import type { Cell } from 'exceljs';
import { inflateRawSync } from 'node:zlib';
import type { TableRow } from './table-reader.js';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;
const MAX_COLUMNS = 500;
const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');

/** Unpacks each part under a shared budget, since the sizes that a zip file declares may be false. */
function checkUnpackedSize(zip: Buffer): void {
  const end = zip.lastIndexOf(DIRECTORY_END);
  let budget = MAX_UNPACKED_BYTES;
  for (let at = zip.readUInt32LE(end + 16); zip.readUInt32LE(at) === 0x02014b50;) {
    const header = zip.readUInt32LE(at + 42);
    const data = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    if (zip.readUInt16LE(at + 10) === 8) {
      budget -= inflateRawSync(zip.subarray(data), { maxOutputLength: Math.max(budget, 1) }).length;
    }
    at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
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
    checkUnpackedSize(bytes);
    await workbook.xlsx.load(bytes as unknown as ArrayBuffer, { ignoreNodes: ['dataValidations'] });
  } catch (error) {
    throw new UsageError(
      (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE'
        ? `The workbook unpacks to more than the limit of ${MAX_UNPACKED_BYTES >> 20} MB; save it as CSV`
        : 'The list is a zip file but not a readable .xlsx workbook; save it as .xlsx or CSV',
    );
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
