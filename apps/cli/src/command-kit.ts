import { type Command, InvalidArgumentError } from 'commander';

export interface JsonOption {
  json?: boolean;
}

/** Adds a command with what every command has: a description, an example and `--json`. */
export function defineCommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExample:\n  ${example}`);
}

/** A command that only groups others, such as `export`. Several features may add to one group. */
export function commandGroup(parent: Command, name: string, description: string, example: string): Command {
  return (
    parent.commands.find((command) => command.name() === name) ??
    parent.command(name).description(description).addHelpText('after', `\nExample:\n  ${example}`)
  );
}

/** Writes a command's result to stdout, as one JSON line or as text for people. */
export function printResult<T>(options: JsonOption, result: T, asText: (result: T) => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result) : printable(asText(result))}\n`);
}

/** Progress and hints go to stderr, so stdout holds only results. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Collected text must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

export function decimalNumber(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `It must be a number, ${max === Infinity ? `${min} or more` : `from ${min} to ${max}`}.`,
    );
  };
}

/** Accepts one of `allowed` in any letter case, and returns its own spelling. */
export function oneOf<T extends string>(allowed: readonly T[]): (text: string) => T {
  return (text) => {
    const match = allowed.find((value) => value.toLowerCase() === text.trim().toLowerCase());
    if (match === undefined) throw new InvalidArgumentError(`Allowed values: ${allowed.join(', ')}.`);
    return match;
  };
}

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}
