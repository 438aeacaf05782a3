import { decodeFile, readLines } from '@sluice/platform/files';
import { decodeWebText, parseDate } from '@sluice/platform/text';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';

describe('parseDate', () => {
  it.each([
    ['Mon, 24 Sep 2018 19:42:40 -0300', '2018-09-24T22:42:40.000Z'],
    ['Seg, 24 Set 2018 19:42:40 -0300', '2018-09-24T22:42:40.000Z'],
    ['Tue, 5 Mar 24 09:00 CST', '2024-03-05T15:00:00.000Z'],
    ['2024-03-05T09:00:00.25+05:30', '2024-03-05T03:30:00.250Z'],
    ['2024-03-05 09:00:00', '2024-03-05T09:00:00.000Z'],
    ['2024-03-05-05:00', '2024-03-05T00:00:00.000Z'],
    ['20240305T090000Z', '2024-03-05T09:00:00.000Z'],
    ['Published Sept. 3rd, 2024 at 12:15 a.m. EDT', '2024-09-03T04:15:00.000Z'],
    ['Tue Mar 05 09:00:00 GMT 2024', '2024-03-05T09:00:00.000Z'],
    ['5 de marzo de 2024', '2024-03-05T00:00:00.000Z'],
    ['5. März 2024, 18:30', '2024-03-05T18:30:00.000Z'],
    ['Tue, 03/05/2024 - 4 PM', '2024-03-05T16:00:00.000Z'],
    ['05.03.2024', '2024-03-05T00:00:00.000Z'],
    ['1709629200', '2024-03-05T09:00:00.000Z'],
  ])('reads %s', (text, expected) => expect(parseDate(text)?.toISOString()).toBe(expected));

  it.each(['', 'yesterday', '2023-02-30', '0000-00-00 00:00:00', 'Route 66'])(
    'finds no date in "%s"',
    (text) => expect(parseDate(text)).toBeNull(),
  );

  it('reads back any date in the standard spellings', () => {
    const dates = fc.integer({ min: 0, max: 4e9 }).map((seconds) => new Date(seconds * 1000));
    fc.assert(
      fc.property(dates, (date) => {
        for (const text of [date.toISOString(), date.toUTCString(), date.toString()]) {
          expect(parseDate(text)).toEqual(date);
        }
      }),
      { seed: 1 },
    );
  });
});

describe('decodeFile', () => {
  const text = 'The café’s “niño” costs €5';
  it.each(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'])('detects %s', (encoding) => {
    for (const addBOM of [true, false])
      expect(decodeFile(iconv.encode(text, encoding, { addBOM }))).toBe(text);
  });
});

describe('decodeWebText', () => {
  it('follows a label, as a browser does', () => {
    const page = '<meta charset="windows-1251">Привет';
    expect(decodeWebText(iconv.encode(page, 'windows-1251'))).toBe(page);
    expect(decodeWebText(iconv.encode('日本語', 'shift_jis'), 'text/html; charset=Shift_JIS')).toBe('日本語');
    expect(decodeWebText(Buffer.from('café'), 'text/html; charset=iso-8859-1')).toBe('cafÃ©');
    expect(decodeWebText(iconv.encode('café!', 'windows-1252'), 'text/html; charset=utf-8')).toBe(
      'caf\uFFFD!',
    );
  });
});

describe('readLines', () => {
  const read = (chunks) => Readable.from(readLines(Readable.from(chunks), 1000)).toArray();

  it('gives the same lines in any encoding, with any line ends, wherever a chunk ends', async () => {
    const saved = fc.constantFrom(
      ...['utf-8', 'utf-16le', 'utf-16be', 'utf-32le'].map((encoding) => [encoding, 'Café 🏈 reopens']),
      ['windows-1252', 'Café “reopens”'],
    );
    const lineEnds = fc.constantFrom('\n', '\r\n', '\r', '\n\n');
    const property = fc.asyncProperty(
      saved,
      lineEnds,
      fc.integer({ min: 4, max: 90 }),
      async ([encoding, text], end, cut) => {
        const lines = [text, 'https://a.example/', text];
        const bytes = iconv.encode(lines.join(end), encoding, { addBOM: true });
        expect(await read([bytes.subarray(0, cut), bytes.subarray(cut)])).toEqual(lines);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
