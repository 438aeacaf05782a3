import type { Response } from 'express';
import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

export async function sendFile(
  response: Response,
  stream: Readable,
  name: string,
  contentType: string,
): Promise<void> {
  await pipeline(stream, response.attachment(name).type(contentType)).catch(
    (error: NodeJS.ErrnoException) => {
      const wasCancelled = error.code === 'ERR_STREAM_PREMATURE_CLOSE';
      if (!wasCancelled) throw error;
    },
  );
}

/** Has the file written to disk before it is sent, so that a slow client keeps no transaction open. */
export async function sendSpooled(
  response: Response,
  name: string,
  contentType: string,
  write: (file: string) => Promise<unknown>,
): Promise<void> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'sluice-export-'));
  try {
    const file = path.join(folder, 'export');
    await write(file);
    await sendFile(response, createReadStream(file), name, contentType);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
