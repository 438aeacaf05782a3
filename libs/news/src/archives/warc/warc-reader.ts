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
  private members?: { plain: number; file: number }[];

  constructor(
    private readonly file: Chunks,
    private readonly start: number,
  ) {}

  placeOf(plain: number) {
    const { members } = this;
    if (!members) return { offset: this.start + plain, isSeekable: true };
    while (members.length > 1 && members[1]!.plain <= plain) members.shift();
    return { offset: members[0]!.file, isSeekable: members[0]!.plain === plain };
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    const input = new ChunkReader(this.file);
    if (isGzip(await input.peek(2))) this.members = [];
    const noteMember = () => this.members!.push({ plain: this.length, file: this.start + input.position });
    for await (const chunk of this.members ? gunzip(input, noteMember) : input) {
      if (this.length > this.limit) throw new Error('a header does not end');
      this.length += chunk.length;
      yield chunk;
    }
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

/** The records of a WARC file, plain or gzipped, whose bytes begin at `start`. Damage ends it with an error. */
export async function* readWarc(file: Chunks, maxBytes: number, start = 0): AsyncGenerator<WarcRecord> {
  const plain = new PlainBytes(file, start);
  const reader = new AsyncIterReader(plain, null);
  for (;;) {
    let at = reader.getReadOffset();
    let record: WarcRecord;
    try {
      plain.limit = plain.length + MAX_HEADER_BYTES;
      let line;
      while ((line = await reader.readlineRaw()) && line.length <= 2 && !Buffer.from(line).toString().trim())
        at += line.length;
      if (!line) return;
      const firstLine = Buffer.from(line).toString();
      if (!/^WARC\/\d/.test(firstLine)) throw new Error('no WARC record starts there');
      const { headers } = (await new StatusAndHeadersParser().parse(reader, {
        firstLine,
        headersClass: Headers,
      }))!;
      const length = Number(headers.get('content-length') ?? NaN);
      if (!Number.isSafeInteger(length) || length < 0)
        throw new Error("the record's header is cut off, or has no length");
      plain.limit = Infinity;
      const isOverLimit = length > maxBytes;
      record = {
        block: await readBlock(new LimitReader(reader, length), length, isOverLimit ? 2 ** 16 : length),
        ...plain.placeOf(at),
        type: headers.get('warc-type') ?? '',
        header: (name) => headers.get(name)?.replace(/^<(.*)>$/, '$1'),
        isOverLimit,
      };
    } catch (error) {
      throw new DamagedWarcError(plain.placeOf(at).offset, describeError(error));
    }
    yield record;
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
  const header = (name: string) => new RegExp(`^${name}:[ \\t]*(.*)$`, 'im').exec(head)?.[1]?.trim();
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
      return readAll(decompress(Readable.from([bytes]), header('content-encoding') ?? '', maxBytes));
    },
  };
}
