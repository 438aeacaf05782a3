import { createStore } from './store.js';

const KEY_NAME = 'sluice-api-key';

/** A type as it arrives over JSON. */
export type Json<T> = T extends Date ? string : T extends object ? { [K in keyof T]: Json<T[K]> } : T;

/** `missing` until a key is given, `refused` after a wrong one, and null while the API lets us in. */
export const keyProblem = createStore<'missing' | 'refused' | null>(null);

export function rememberApiKey(key: string): void {
  sessionStorage.setItem(KEY_NAME, key);
  keyProblem.set(null);
}

async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const key = sessionStorage.getItem(KEY_NAME);
  const isFile = body instanceof File;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(body !== undefined && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
  };
  const response = await fetch(`api/${path}`, {
    method,
    headers,
    signal,
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error('Sluice does not answer. Is "sluice up" running?');
  });
  if (response.ok) return response;
  if (response.status === 401) keyProblem.set(key ? 'refused' : 'missing');
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(problem.detail ?? `The API answered ${response.status}.`);
}

export async function api<T = unknown>(
  method: string,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Json<T>> {
  const response = await send(method, path, body, signal);
  return (response.status === 204 ? undefined : await response.json()) as Json<T>;
}

/** Reads the whole file first. A plain link could not carry the key, nor tell that the request had failed. */
export async function download(path: string, fileName: string): Promise<string> {
  const file = await (await send('GET', path)).blob().catch(() => {
    throw new Error(`${fileName} was cut off, and is not saved. Try again.`);
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${fileName}.`;
}

export function query(values: Record<string, string | string[] | number | null | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter(Boolean)
      .map((each) => [name, String(each)]),
  );
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}
