import { SluiceError } from '@sluice/platform/errors';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';

export interface ZipEntry {
  name: string;
  content: AsyncIterable<string> | Iterable<string>;
}

const deflate = promisify(deflateRaw);
const MAX_BYTES = 2 ** 32 - 1;
const VERSION = 20;
const SIZES_FOLLOW_DATA = 8;
const DEFLATED = 8;
const FIRST_OF_JANUARY_1980 = 33;
const FINAL_DEFLATE_BLOCK = Buffer.from([3, 0]);

function littleEndian(bytesEach: 2 | 4, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(bytesEach * values.length);
  values.forEach((value, i) => bytes.writeUIntLE(value, i * bytesEach, bytesEach));
  return bytes;
}
const shorts = (...values: number[]) => littleEndian(2, ...values);
const longs = (...values: number[]) => littleEndian(4, ...values);

/** A ZIP archive, made only as fast as it is read. */
export async function* zip(entries: ZipEntry[]): AsyncGenerator<Buffer> {
  const directory: Buffer[] = [];
  let offset = 0;
  for (const entry of entries) {
    const name = Buffer.from(entry.name);
    const method = shorts(VERSION, SIZES_FOLLOW_DATA, DEFLATED, 0, FIRST_OF_JANUARY_1980);
    const header = Buffer.concat([longs(0x04034b50), method, longs(0, 0, 0), shorts(name.length, 0), name]);
    yield header;

    let [checksum, size, packedSize] = [0, 0, FINAL_DEFLATE_BLOCK.length];
    for await (const text of entry.content) {
      const bytes = Buffer.from(text);
      // Flushed pieces join into one valid stream, so nothing is held between them.
      const packed = await deflate(bytes, { finishFlush: constants.Z_SYNC_FLUSH });
      checksum = crc32(bytes, checksum);
      size += bytes.length;
      packedSize += packed.length;
      if (size > MAX_BYTES)
        throw new SluiceError('The sheet is larger than 4 GB. Export it as csv or jsonl.');
      yield packed;
    }

    const sizes = longs(checksum, packedSize, size);
    const descriptor = Buffer.concat([longs(0x08074b50), sizes]);
    yield Buffer.concat([FINAL_DEFLATE_BLOCK, descriptor]);
    directory.push(
      longs(0x02014b50),
      shorts(VERSION),
      method,
      sizes,
      shorts(name.length, 0, 0, 0, 0),
      longs(0, offset),
      name,
    );
    offset += header.length + packedSize + descriptor.length;
  }
  const listing = Buffer.concat(directory);
  const counts = shorts(0, 0, entries.length, entries.length);
  yield Buffer.concat([listing, longs(0x06054b50), counts, longs(listing.length, offset), shorts(0)]);
}
