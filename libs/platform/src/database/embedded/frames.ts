import type { Socket } from 'node:net';

const HEADER_BYTES = 4;

/** What an owner sends in place of a reply when it shuts down: nothing that is unanswered was run. */
export const FAREWELL = Buffer.from('farewell');

const FAILED = 'failed: ';

/** What an owner sends in place of a reply when its engine has died, or cannot start. */
export const failureFrame = (error: unknown) => Buffer.from(FAILED + (error as Error).message);

export function failureIn(frame: Buffer): string | undefined {
  return frame.toString('latin1', 0, FAILED.length) === FAILED
    ? frame.toString('utf8', FAILED.length)
    : undefined;
}

const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I', 'latin1');

/** True when a reply leaves no transaction open. */
export function endsIdle(reply: Uint8Array): boolean {
  return READY_AND_IDLE.equals(reply.subarray(-READY_AND_IDLE.length));
}

export function writeFrame(socket: Socket, body: Uint8Array): void {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  socket.write(Buffer.concat([header, body]));
}

/** The length-prefixed frames that pass between a folder's owner and a guest. Ends when the socket does. */
export async function* readFrames(socket: Socket): AsyncGenerator<Buffer, void> {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let wanted = HEADER_BYTES;
  try {
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      buffered += chunk.length;
      while (buffered >= wanted) {
        const bytes = chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
        wanted = HEADER_BYTES + bytes.readUInt32BE();
        chunks = [bytes];
        if (buffered < wanted) break;
        const frame = bytes.subarray(HEADER_BYTES, wanted);
        chunks = [bytes.subarray(wanted)];
        buffered -= wanted;
        wanted = HEADER_BYTES;
        yield frame;
      }
    }
  } catch {
    // A reset means the same as an end: the other process is gone.
  }
}
