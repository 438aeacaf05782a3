// warcio parses the records. This file adds what it leaves out: exact offsets, limits, and word of a file's damage.
import { describeError, SluiceError } from '@sluice/platform/errors';
import {
  ChunkReader,
  type Chunks,
  decompress,
  gunzip,
  HttpError,
  isGzip,
  readAll,
} from '@sluice/platform/http';
import { Readable } from 'node:stream';
import { AsyncIterReader, LimitReader, StatusAndHeadersParser } from 'warcio';

const MAX_HEADER_BYTES = 2 ** 20;

export interface WarcRecord {
  /** In the file. For a gzipped one, where the member that holds the record starts. */
  offset: number;
  /** Whether reading could start at `offset` with this record. */
  isSeekable: boolean;
  /** Its gzip member goes on with other records, so its checksum is yet to come. See `checkMember`. */
  isUnchecked: boolean;
  type: string;
  header(name: string): string | undefined;
  /** Its content, or only the start of one that is over the limit. */
  block: Buffer;
  isOverLimit: boolean;
}

export class DamagedWarcError extends SluiceError {
  constructor(
    readonly offset: number,
    problem: string,
  ) {
    super(problem);
  }
}

/** A file's plain bytes, and where in the file each of them came from. */
class PlainBytes {
  length = 0;
  /** Reading past it fails. It keeps a file with no line ends from being taken for one endless header. */
  limit = MAX_HEADER_BYTES;
  private checkedLength = 0;
  private members?: { plain: number; file: number }[];

  constructor(
    private readonly file: Chunks,
    private readonly start: number,
  ) {}

  /** Whether the bytes before `plain` have passed their gzip checksum, if they have one. */
  isChecked(plain: number): boolean {
    return !this.members || plain <= this.checkedLength;
  }

  placeOf(plain: number) {
    const { members } = this;
    if (!members) return { offset: this.start + plain, isSeekable: true };
    while (members.length > 1 && members[1]!.plain <= plain) members.shift();
    return { offset: members[0]!.file, isSeekable: members[0]!.plain === plain };
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    const input = new ChunkReader(this.file);
    if (isGzip(await input.peek(2))) this.members = [];
    const noteMember = () => {
      this.checkedLength = this.length;
      this.members!.push({ plain: this.length, file: this.start + input.position });
    };
    for await (const chunk of this.members ? gunzip(input, noteMember) : input) {
      if (this.length > this.limit) throw new Error('a header does not end');
      this.length += chunk.length;
      yield chunk;
    }
    this.checkedLength = this.length;
    if ((await input.peek(1)).length === 0) return;
    noteMember();
    throw new Error('what follows is not gzip');
  }
}

async function readBlock(
  reader: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  length: number,
  keep: number,
) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of reader) {
    if (size < keep) chunks.push(chunk);
    size += chunk.length;
  }
  if (size < length) throw new Error(`the file ends ${length - size} bytes before its last record does`);
  return Buffer.concat(chunks);
}

/** Skips blank lines, and reads a record's first line. It has no line at the end of the file. */
async function readStart(
  reader: AsyncIterReader,
  plain: PlainBytes,
): Promise<{ at: number; line?: string; problem?: string }> {
  let at = reader.getReadOffset();
  plain.limit = plain.length + MAX_HEADER_BYTES;
  try {
    for (let bytes; (bytes = await reader.readlineRaw()); at += bytes.length) {
      const line = Buffer.from(bytes).toString();
      if (/^WARC\/\d/.test(line)) return { at, line };
      if (line.trim()) return { at, problem: 'no WARC record starts there' };
    }
    return { at };
  } catch (error) {
    return { at, problem: describeError(error) };
  }
}

async function readRecord(reader: AsyncIterReader, plain: PlainBytes, firstLine: string, maxBytes: number) {
  const { headers } = (await new StatusAndHeadersParser().parse(reader, {
    firstLine,
    headersClass: Headers,
  }))!;
  const length = Number(headers.get('content-length') ?? NaN);
  if (!Number.isSafeInteger(length) || length < 0)
    throw new Error("the record's header is cut off, or has no length");
  plain.limit = Infinity;
  const isOverLimit = length > maxBytes;
  return {
    block: await readBlock(new LimitReader(reader, length), length, isOverLimit ? 2 ** 16 : length),
    type: headers.get('warc-type') ?? '',
    header(name: string) {
      // `Headers` holds bytes, and the standard says that they are UTF-8.
      const bytes = headers.get(name)?.replace(/^<(.*)>$/, '$1');
      return bytes && Buffer.from(bytes, 'latin1').toString();
    },
    isOverLimit,
  };
}

/** The records of a WARC file, plain or gzipped, whose bytes begin at `start`. Damage ends it with an error. */
export async function* readWarc(file: Chunks, maxBytes: number, start = 0): AsyncGenerator<WarcRecord> {
  const plain = new PlainBytes(file, start);
  const reader = new AsyncIterReader(plain, null);
  let next = await readStart(reader, plain);
  while (next.line) {
    const place = plain.placeOf(next.at);
    const record = await readRecord(reader, plain, next.line, maxBytes).catch((error: unknown) => {
      throw new DamagedWarcError(place.offset, describeError(error));
    });
    const end = reader.getReadOffset();
    // A gzip member's checksum follows its data, so a record is held until the next one starts.
    next = await readStart(reader, plain);
    const isUnchecked = !plain.isChecked(end);
    if (isUnchecked && next.problem) throw new DamagedWarcError(place.offset, next.problem);
    yield { ...record, ...place, isUnchecked };
  }
  if (next.problem) throw new DamagedWarcError(plain.placeOf(next.at).offset, next.problem);
}

/** Reads ahead through the gzip member at `offset`, and throws if it is damaged. One that is only cut off has no checksum. */
export async function checkMember(file: Chunks, offset: number): Promise<void> {
  let members = 0;
  try {
    const chunks = gunzip(new ChunkReader(file), () => members++)[Symbol.asyncIterator]();
    while (members < 2 && !(await chunks.next()).done);
  } catch (error) {
    const isCutOff = error instanceof HttpError && error.kind === 'truncated';
    if (members === 1 && !isCutOff) throw new DamagedWarcError(offset, describeError(error));
  }
}

export interface ArchivedResponse {
  status: number;
  header(name: string): string | undefined;
  /** Undoes chunking and compression. */
  body(maxBytes: number): Promise<Buffer>;
}

/** The HTTP response in a record. A `resource`, and a response from before HTTP had headers, is all body. */
export async function responseIn(record: WarcRecord): Promise<ArchivedResponse> {
  if (record.block.toString('latin1', 0, 5) !== 'HTTP/') {
    const type = record.type === 'resource' ? record.header('content-type') : undefined;
    return {
      status: 200,
      header: (name) => (name === 'content-type' ? type : undefined),
      body: async () => record.block,
    };
  }
  const end = /\r?\n\r?\n/.exec(record.block.toString('latin1', 0, 2 ** 16));
  const head = end
    ? record.block.toString('latin1', 0, end.index)
    : record.block.toString('latin1', 0, 2 ** 16);
  const payload = end ? record.block.subarray(end.index + end[0].length) : Buffer.alloc(0);
  const linesOf = (name: string) =>
    [...head.matchAll(new RegExp(`^${name}:(.*)$`, 'gim'))].map(([, value]) => value!.trim());
  const header = (name: string) => linesOf(name)[0];
  return {
    status: Number(/^\S+ +(\d{3})/.exec(head)?.[1]),
    header,
    async body(maxBytes) {
      const isChunked = /chunked/i.test(header('transfer-encoding') ?? '');
      const bytes = isChunked
        ? Buffer.from(await new AsyncIterReader([payload], null, true).readFully())
        : payload;
      const isAsSent = !isChunked && !header('content-encoding');
      if (isAsSent && Number(header('content-length')) > bytes.length)
        throw new HttpError('truncated', 'the body is shorter than its Content-Length');
      // Some crawlers store the page unpacked, and leave the header that says otherwise.
      if (/^\s*(?:\xEF\xBB\xBF)?\s*<[!?a-z]/i.test(bytes.toString('latin1', 0, 200))) return bytes;
      return readAll(decompress(Readable.from([bytes]), linesOf('content-encoding').join(), maxBytes));
    },
  };
}
