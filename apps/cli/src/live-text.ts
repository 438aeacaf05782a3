import { logUpdateStderr } from 'log-update';
import { printable, printNote } from './command-kit.js';

const LOG_EVERY_MS = 5000;

/** Progress on stderr. A terminal has it redrawn in place; a log gets a copy every few seconds. */
export class LiveText {
  private loggedAt = 0;

  show(text: string): void {
    if (process.stderr.isTTY) return logUpdateStderr(printable(text));
    if (Date.now() - this.loggedAt < LOG_EVERY_MS) return;
    this.loggedAt = Date.now();
    printNote(text);
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    logUpdateStderr.clear();
    logUpdateStderr.done();
  }
}
