import { describeError, UsageError } from '@sluice/platform/errors';
import { ChunkReader, type Chunks, gunzip, isGzip } from '@sluice/platform/http';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { openPromise } from 'yauzl';

const WARC_NAME = /\.(warc|warc\.gz|wacz)$/i;
const SAMPLE_BYTES = 2 ** 16;

export interface WarcFile {
  /** With no folder, since exports show it. */
  name: string;
  bytes: number;
  /** The same for the same content, wherever the file lies and whatever it is called. */
  fingerprint: string;
  read(start: number): Promise<Chunks>;
}

async function endsOf(file: string) {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const sample = async (position: number) => {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(SAMPLE_BYTES), { position });
      return buffer.subarray(0, bytesRead);
    };
    return { size, head: await sample(0), tail: await sample(Math.max(0, size - SAMPLE_BYTES)) };
  } finally {
    await handle.close();
  }
}

const hashOf = (...parts: (Buffer | string)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

async function* filesInPackage(file: string): AsyncGenerator<WarcFile> {
  const zip = await openPromise(file, { autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      if (!/\.warc(\.gz)?$/i.test(entry.fileName)) continue;
      yield {
        name: `${path.basename(file)}/${entry.fileName}`,
        bytes: entry.uncompressedSize,
        fingerprint: hashOf(`${entry.crc32} ${entry.uncompressedSize}`),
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
  if ((await stat(given)).isDirectory()) {
    const names = (await readdir(given, { recursive: true })).filter(
      (name) => WARC_NAME.test(name) && !path.basename(name).startsWith('._'),
    );
    for (const name of names.sort()) yield* warcFilesAt(path.join(given, name));
    return;
  }
  const { size, head, tail } = await endsOf(given);
  if (head.toString('latin1', 0, 2) === 'PK') {
    try {
      return yield* filesInPackage(given);
    } catch (error) {
      throw new UsageError(`${given} is not a readable WACZ package: ${describeError(error)}`);
    }
  }
  yield {
    name: path.basename(given),
    bytes: size,
    fingerprint: hashOf(String(size), head, tail),
    read: async (start) => createReadStream(given, { start }),
  };
}

/** Whether a path is for `warcFilesAt`, and not a list of outlets. A file's content counts as well as its name. */
export async function holdsWarc(given: string): Promise<boolean> {
  const found = await stat(given).catch(() => undefined);
  if (!found?.isFile()) return found?.isDirectory() ?? false;
  if (WARC_NAME.test(given)) return true;
  const { head } = await endsOf(given);
  const input = new ChunkReader(Readable.from([head]));
  const start = isGzip(head) ? await new ChunkReader(gunzip(input)).peek(5).catch(() => head) : head;
  return start.toString('latin1', 0, 5) === 'WARC/';
}
