import { TABLE_FORMATS } from '@sluice/contracts';
import { CUT_MARK, exportTable, MAX_CELL_CHARACTERS } from '@sluice/platform/files';
import { parse } from 'csv-parse/sync';
import { readXlsx } from 'hucre/xlsx';
import fc from 'fast-check';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';

const columns = ['title', 'count', 'at', 'flag'];
const at = new Date('2025-03-04T05:06:00Z');
const long = `${'x'.repeat(MAX_CELL_CHARACTERS - CUT_MARK.length - 1)}😀${'y'.repeat(300_000)}`;
const rows = [
  { title: 'Café <b> & "crème",\nbrûlée', count: -3, at, flag: true },
  { title: '=1+1', count: null },
  { title: long },
  { title: 'bell\u0007' },
];
const TYPES = { count: 'int4', at: 'timestamptz', flag: 'bool' };
const typed = (names) => names.map((name) => ({ name, type: TYPES[name] ?? 'text' }));
const bytesOf = (format, { columns, rows, ...options }) =>
  buffer(exportTable(format, { columns: typed(columns), pages: [rows], ...options }));

describe('exportTable', () => {
  it('writes CSV that Excel opens with accents, no formula and no over-long cell', async () => {
    const bytes = await bytesOf('csv', { columns, rows });
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    const [header, first, formula, cut] = parse(bytes, { bom: true });
    expect(header).toEqual(columns);
    expect(first).toEqual([rows[0].title, '-3', '2025-03-04T05:06:00.000Z', 'true']);
    expect(formula).toEqual(["'=1+1", '', '', '']);
    expect(cut[0]).toBe('x'.repeat(MAX_CELL_CHARACTERS - CUT_MARK.length - 1) + CUT_MARK);
  });

  it('keeps any text whole in CSV for programs', async () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', '"', ',', '\n', '\r', '=', '-', 'é', ' ') })
      .map((rest) => `a${rest}`);
    const roundTrips = fc.asyncProperty(fc.array(fc.record({ a: text, b: text })), async (records) => {
      const bytes = await bytesOf('csv', { columns: ['a', 'b'], rows: records, isForPrograms: true });
      expect(parse(bytes, { columns: true })).toEqual(records);
    });
    await fc.assert(roundTrips, { seed: 1 });
  });

  it('writes a workbook with typed cells and no formula', async () => {
    const workbook = await readXlsx(await bytesOf('xlsx', { columns, rows }));
    const values = (row) => workbook.sheets[0].rows[row - 1].filter((value) => value !== null);
    expect(values(1)).toEqual(columns);
    expect(values(2)).toEqual([rows[0].title, -3, at, true]);
    expect(values(3)).toEqual(['=1+1']);
    expect(values(4)[0].endsWith(`x${CUT_MARK}`)).toBe(true);
    expect(values(5)).toEqual(['bell\uFFFD']);
  });

  it('refuses a workbook with a row more than a sheet holds', async () => {
    const table = { columns: ['a'], rows: Array(1_048_576).fill({}) };
    await expect(bytesOf('xlsx', table)).rejects.toThrow('1048576 rows at most. Export it as csv or jsonl');
  });

  it('marks only text that would run, in either kind of CSV', async () => {
    const titles = ['-3', '+1.5', '--', '-3+A1', '@home', ' =1'];
    for (const isForPrograms of [true, false]) {
      const bytes = await bytesOf('csv', {
        columns: ['title'],
        rows: titles.map((title) => ({ title })),
        isForPrograms,
      });
      expect(parse(bytes, { bom: true, from: 2 }).flat()).toEqual([
        '-3',
        '+1.5',
        '--',
        "'-3+A1",
        "'@home",
        "' =1",
      ]);
    }
  });

  it('writes Parquet with typed columns, and times that carry their zone', async () => {
    const file = new Uint8Array(await bytesOf('parquet', { columns, rows })).buffer;
    expect((await parquetReadObjects({ file })).slice(0, 2)).toEqual([
      rows[0],
      { title: '=1+1', count: null, at: null, flag: null },
    ]);
    const { logical_type } = parquetMetadata(file).schema.find(({ name }) => name === 'at');
    expect(logical_type).toEqual({ type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' });
  });

  it('cuts nothing in JSON lines', async () => {
    const lines = (await bytesOf('jsonl', { columns, rows })).toString().trimEnd().split('\n');
    expect(JSON.parse(lines[2])).toEqual({ title: long, count: null, at: null, flag: null });
  });

  it.each(TABLE_FORMATS)('pulls %s rows only as they are read', async (format) => {
    let pulled = 0;
    function* many() {
      while (pulled < 100_000)
        yield Array.from({ length: 500 }, () => ({ title: `${Math.sin(pulled++)} `.repeat(50) }));
    }
    const stream = exportTable(format, { columns: typed(columns), pages: many() });
    await new Promise((resolve) => stream.once('readable', resolve));
    await new Promise((resolve) => setTimeout(resolve, 200));
    stream.destroy();
    expect(pulled).toBeLessThan(20_000);
  });
});
