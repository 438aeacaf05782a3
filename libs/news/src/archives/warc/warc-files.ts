import { describeError, UsageError } from '@sluice/platform/errors';
import { ChunkReader, type Chunks, gunzip, isGzip, readAll } from '@sluice/platform/http';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { openPromise } from 'yauzl';

const WARC_NAME = /\.(warc|warc\.gz|wacz)$/i;
const SAMPLE_BYTES = 2 ** 16;

export interface WarcFile {
  /** With no folder, since exports show it. */
  name: string;
  bytes: number;
  /** Where it lies. */
  path: string;
  /** A hash of all its content, for which the file is read through. */
  fingerprint(): Promise<string>;
  read(start: number): Promise<Chunks>;
}

const startOf = (file: string) => readAll(createReadStream(file, { end: SAMPLE_BYTES }));

async function digestsOf(chunks: Chunks) {
  const hash = createHash('sha256');
  let checksum = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    checksum = crc32(chunk, checksum);
  }
  return { hash: hash.digest('hex'), checksum };
}

async function* filesInPackage(file: string): AsyncGenerator<WarcFile> {
  const zip = await openPromise(file, { autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      if (!/\.warc(\.gz)?$/i.test(entry.fileName)) continue;
      yield {
        name: `${path.basename(file)}/${entry.fileName}`,
        bytes: entry.uncompressedSize,
        path: `${file}/${entry.fileName}`,
        async fingerprint() {
          const { hash, checksum } = await digestsOf(await zip.openReadStreamPromise(entry));
          if (checksum === entry.crc32) return hash;
          throw new UsageError(`${file} is damaged: ${entry.fileName} does not match its checksum.`);
        },
        async read(start) {
          const reader = new ChunkReader(await zip.openReadStreamPromise(entry));
          for (let left = start; left > 0; left -= SAMPLE_BYTES)
            await reader.skip(Math.min(left, SAMPLE_BYTES));
          return reader;
        },
      };
    }
  } finally {
    zip.close();
  }
}

/** The WARC files that a path names: itself, those in a WACZ package, or all of both under a folder. */
export async function* warcFilesAt(given: string): AsyncGenerator<WarcFile> {
  const found = await stat(given);
  if (found.isDirectory()) {
    const names = (await readdir(given, { recursive: true })).filter(
      (name) => WARC_NAME.test(name) && !path.basename(name).startsWith('._'),
    );
    for (const name of names.sort()) yield* warcFilesAt(path.join(given, name));
    return;
  }
  if ((await startOf(given)).toString('latin1', 0, 2) === 'PK') {
    try {
      return yield* filesInPackage(given);
    } catch (error) {
      throw new UsageError(`${given} is not a readable WACZ package: ${describeError(error)}`);
    }
  }
  yield {
    name: path.basename(given),
    bytes: found.size,
    path: given,
    fingerprint: async () => (await digestsOf(createReadStream(given))).hash,
    read: async (start) => createReadStream(given, { start }),
  };
}

/** Whether a path is for `warcFilesAt`, and not a list of outlets. A file's content counts as well as its name. */
export async function holdsWarc(given: string): Promise<boolean> {
  const found = await stat(given).catch(() => undefined);
  if (!found?.isFile()) return found?.isDirectory() ?? false;
  if (WARC_NAME.test(given)) return true;
  const head = await startOf(given);
  const input = new ChunkReader(Readable.from([head]));
  const start = isGzip(head) ? await new ChunkReader(gunzip(input)).peek(5).catch(() => head) : head;
  return start.toString('latin1', 0, 5) === 'WARC/';
}
