import { writeXlsx } from 'hucre/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readTrainingFile } from '../../../apps/article-processor/src/topics/training-file.js';

const ROWS = [
  { title: 'Café opens', text: 'It hires ten, maybe more.', label: 'Economic Development' },
  { title: 'Flu spreads', text: '', label: 'Health' },
];
const table = (separator) =>
  [['Title', 'Text', 'Label'], ...ROWS.map(Object.values)]
    .map((cells) => cells.map((cell) => `"${cell}"`).join(separator))
    .join('\r\n');

async function workbook() {
  const sheets = [
    { name: 'Notes', rows: [['Coded in March']] },
    { name: 'Rows', rows: [['Headline', 'Body', 'Primary label'], ...ROWS.map(Object.values)] },
  ];
  return Buffer.from(await writeXlsx({ sheets }));
}

describe('a file of labelled rows', () => {
  it.each([
    ['CSV', () => Buffer.from(table(','))],
    [
      'semicolons in Windows-1252, under a title',
      () => iconv.encode(`Our sample\r\n\r\n${table(';')}\r\n;;\r\n`, 'win1252'),
    ],
    ['tabs in UTF-16', () => iconv.encode(table('\t'), 'utf16')],
    [
      'JSON lines with a byte order mark',
      () => Buffer.from(`\uFEFF${ROWS.map((row) => JSON.stringify(row)).join('\r\n\r\n')}`),
    ],
    [
      'JSON lines with a comment and trailing commas',
      () => Buffer.from(`# Coded in March\n${ROWS.map((row) => `${JSON.stringify(row)},`).join('\n')}`),
    ],
    ['a JSON array', () => Buffer.from(JSON.stringify(ROWS, null, 2))],
    ['a workbook', workbook],
  ])('reads the same as %s', async (_, bytes) => {
    expect(await readTrainingFile(await bytes())).toEqual({ rows: ROWS, skipped: [] });
  });

  it('names each row that it skips', async () => {
    const { skipped } = await readTrainingFile(
      Buffer.from('{"text":"a","label":"Weather"}\n{"text":"b"}\n{"label":"Health"}\n{oops'),
    );
    expect(skipped).toEqual([
      { row: 1, reason: expect.stringContaining('"Weather" is not one of: Civic Life') },
      { row: 2, reason: 'it has no label' },
      { row: 3, reason: 'it has no title and no text' },
      { row: 4, reason: 'it is not a JSON object' },
    ]);
  });

  it('says which columns it needs', async () => {
    await expect(readTrainingFile(Buffer.from('name,kind\na,b'))).rejects.toThrow('a "label" column');
  });
});
