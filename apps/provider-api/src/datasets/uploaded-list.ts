import { PayloadTooLargeException } from '@nestjs/common';
import { InvalidInputError, isRecord } from '@sluice/contracts';
import { MAX_LIST_BYTES } from '@sluice/platform/files';
import type { Request } from 'express';

async function readBody(request: Request): Promise<Buffer> {
  const tooLarge = () => new PayloadTooLargeException(`A list may hold ${MAX_LIST_BYTES >> 20} MB.`);
  if (Number(request.headers['content-length']) > MAX_LIST_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_LIST_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function fileOfForm(body: Buffer, contentType: string): Promise<Buffer> {
  const form = await new Response(body, { headers: { 'content-type': contentType } })
    .formData()
    .catch(() => undefined);
  const file = [...(form?.values() ?? [])].find((value) => typeof value !== 'string');
  if (!file) throw InvalidInputError.of('body', 'must be a form that holds a file');
  return Buffer.from(await file.arrayBuffer());
}

function linesOfJson(body: unknown): Buffer {
  const urls = isRecord(body) ? body.urls : body;
  if (Array.isArray(urls) && urls.every((url) => typeof url === 'string'))
    return Buffer.from(urls.join('\n'));
  throw InvalidInputError.of('urls', 'must be a list of strings');
}

/** The list in a request: the file itself, a form that holds it, or JSON such as `{"urls": […]}`. */
export async function uploadedList(request: Request): Promise<Buffer> {
  if (request.body !== undefined) return linesOfJson(request.body);
  const body = await readBody(request);
  return request.is('multipart/form-data') ? fileOfForm(body, request.headers['content-type']!) : body;
}
