import type { Socket } from 'node:net';

const HEADER_BYTES = 4;

/** What an owner sends in place of a reply when it shuts down: nothing that is unanswered was run. */
export const FAREWELL = Buffer.from('farewell');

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
