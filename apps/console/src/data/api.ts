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

async function send(method: string, path: string, body?: unknown): Promise<Response> {
  const key = sessionStorage.getItem(KEY_NAME);
  const isFile = body instanceof File;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(body !== undefined && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
  };
  const response = await fetch(`api/${path}`, {
    method,
    headers,
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error('Sluice does not answer. Is "sluice up" running?');
  });
  if (response.ok) return response;
  if (response.status === 401) keyProblem.set(key ? 'refused' : 'missing');
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(problem.detail ?? `The API answered ${response.status}.`);
}

export async function api<T = unknown>(method: string, path: string, body?: unknown): Promise<Json<T>> {
  const response = await send(method, path, body);
  return (response.status === 204 ? undefined : await response.json()) as Json<T>;
}

/** A plain link streams to disk, but cannot carry the key. */
export async function download(path: string, fileName: string): Promise<void> {
  const needsKey = sessionStorage.getItem(KEY_NAME) !== null;
  const href = needsKey ? URL.createObjectURL(await (await send('GET', path)).blob()) : `api/${path}`;
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  if (needsKey) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function query(values: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}
