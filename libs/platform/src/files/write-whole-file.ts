import { isSystemError, SluiceError } from '@sluice/platform/errors';
import { createWriteStream, rmSync, statSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function refuseToReplace(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new SluiceError(`${file} exists. Name another file, or add --force to replace it.`);
}

/** Removes `draft` if a signal ends the process. Returns the function that calls this off. */
function removeOnSignal(draft: string): () => void {
  const onSignal = (signal: NodeJS.Signals) => {
    callOff();
    // Another listener means that the command finishes its work first.
    if (process.listenerCount(signal) > 0) return;
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  const callOff = () => ENDING_SIGNALS.forEach((signal) => process.off(signal, onSignal));
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  return callOff;
}

async function writeAside(file: string, content: Readable, mode?: number): Promise<void> {
  const draft = `${file}.${process.pid}.partial`;
  const callOff = removeOnSignal(draft);
  try {
    await pipeline(content, createWriteStream(draft, { mode, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true }).finally(callOff);
  }
}

/** The file appears only when it is whole and on disk, so a failure leaves no half of it and spoils no earlier one. */
export async function writeWholeFile(
  file: string,
  content: Readable,
  { mode }: { mode?: number } = {},
): Promise<void> {
  const isDevice = (await stat(file).catch(() => undefined))?.isFile() === false;
  try {
    await (isDevice ? pipeline(content, createWriteStream(file)) : writeAside(file, content, mode));
  } catch (cause) {
    throw isSystemError(cause) ? new SluiceError(`Cannot write ${file}`, { cause }) : cause;
  }
}
