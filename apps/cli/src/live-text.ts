import { printable } from './command-kit.js';

const LOG_EVERY_MS = 5000;

/** Progress on stderr. A terminal has it redrawn in place; a log gets a copy every few seconds. */
export class LiveText {
  private drawnLines = 0;
  private loggedAt = 0;

  show(text: string): void {
    if (!process.stderr.isTTY) {
      if (Date.now() - this.loggedAt < LOG_EVERY_MS) return;
      this.loggedAt = Date.now();
      return void process.stderr.write(`${printable(text)}\n`);
    }
    // A line that wraps, or scrolls away, could not be erased again.
    const { columns = 80, rows = 24 } = process.stderr;
    const lines = printable(text)
      .split('\n')
      .slice(0, Math.max(1, (rows || 24) - 1));
    this.clear();
    process.stderr.write(lines.map((line) => `${line.slice(0, (columns || 80) - 1)}\n`).join(''));
    this.drawnLines = lines.length;
  }

  clear(): void {
    if (this.drawnLines > 0) process.stderr.write(`\x1b[${this.drawnLines}A\x1b[0J`);
    this.drawnLines = 0;
  }
}
