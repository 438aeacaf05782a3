// A backup is gzipped JSON lines: a header, the objects' definitions, each table followed by its rows, and a trailer.
import { describeError, SluiceError } from '@sluice/platform/errors';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Definition } from '../definitions.js';
import type { Sequence, Table } from './catalog.js';

export const FORMAT = { format: 'sluice-backup', formatVersion: 1 } as const;

const MAX_HEADER_BYTES = 1_000_000;
export const MAX_LINE_BYTES = 100_000_000;
const NEWLINE = 0x0a;

export interface Header {
  format: string;
  formatVersion: number;
  sluiceVersion: string;
  createdAt: string;
  /** The schema that the rows have. A later release makes that schema, loads them, and migrates on. */
  migrations: string[];
}

export interface Trailer {
  sequences: Sequence[];
  rows: number;
}

export type Row = (string | null)[];

export type Entry = Header | { definitions: Definition[] } | { table: Table } | Row | Trailer;

export interface BackupSummary {
  tables: number;
  rows: number;
}

async function* linesOf(file: string): AsyncGenerator<string> {
  // A failure of either stream surfaces in the loop.
  const bytes = pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 16 }), () => undefined);
  let parts: Buffer[] = [];
  let length = 0;
  let maxLength = MAX_HEADER_BYTES;
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      yield* Buffer.concat([...parts, chunk.subarray(0, end)])
        .toString()
        .split('\n');
      parts = [];
      length = 0;
      maxLength = MAX_LINE_BYTES;
    }
    parts.push(chunk.subarray(end + 1));
    length += chunk.length - end - 1;
    if (length > maxLength) throw new Error(`a line is over the limit of ${maxLength / 1e6} MB`);
  }
}

export async function* entriesOf(file: string): AsyncGenerator<Entry> {
  for await (const line of linesOf(file)) yield JSON.parse(line) as Entry;
}

function checkedHeader(file: string, header: Partial<Header> | null): Header {
  if (header?.format !== FORMAT.format) throw new Error('it has no backup header');
  if (header.formatVersion !== FORMAT.formatVersion) {
    throw new SluiceError(
      `${file} was written by a newer Sluice (${header.sluiceVersion}). Upgrade to open it.`,
    );
  }
  if (!Array.isArray(header.migrations)) throw new Error('its header names no migrations');
  return header as Header;
}

/** Reads a backup to its end, which checks gzip's checksum and the count of rows. */
export async function checkBackup(file: string): Promise<Header & BackupSummary> {
  let header: Header | undefined;
  let last: Entry | undefined;
  const summary = { tables: 0, rows: 0 };
  try {
    for await (last of entriesOf(file)) {
      if (!header) header = checkedHeader(file, last as Header);
      else if (Array.isArray(last)) summary.rows += 1;
      else if ('table' in last) summary.tables += 1;
    }
    if (!header || (last as Trailer).rows !== summary.rows) throw new Error('rows are missing');
    return { ...header, ...summary };
  } catch (error) {
    if (error instanceof SluiceError) throw error;
    if ((error as NodeJS.ErrnoException).syscall)
      throw new SluiceError(`Cannot read ${file}`, { cause: error });
    const verdict = header ? 'is damaged or cut short' : 'is not a Sluice backup, or is damaged';
    throw new SluiceError(`${file} ${verdict} (${describeError(error)}). Nothing was changed.`);
  }
}
