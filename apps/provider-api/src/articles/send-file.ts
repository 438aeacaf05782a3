import type { Response } from 'express';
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
