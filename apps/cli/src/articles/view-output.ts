import { Readable } from 'node:stream';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { formatOf, writeOutput } from '../write-output.js';

export interface ViewOptions extends JsonOption {
  output?: string;
  format?: string;
}

/** The format of the file that is wanted, or undefined for a table on the screen. */
export function fileFormatOf(
  { output, format }: ViewOptions,
  formats: readonly string[],
): string | undefined {
  const named = formatOf({ format, output }, formats) ?? (output ? 'csv' : 'table');
  return named === 'table' && !output ? undefined : named;
}

interface View {
  json: object;
  table: () => string;
  /** Undefined if the file is to hold the JSON. */
  file?: Readable;
  summary: string;
  /** What `--json` prints when the view goes to a file. */
  outcome: object;
}

export async function showView({ json, output, format }: ViewOptions, view: View): Promise<void> {
  if (!format)
    return printResult({ json }, view.json, () => [view.table(), view.summary].filter(Boolean).join('\n\n'));
  await writeOutput(view.file ?? Readable.from(`${JSON.stringify(view.json)}\n`), output);
  if (!output) return printNote(view.summary);
  printResult({ json }, { file: output, format, ...view.outcome }, () => `${view.summary}\nWrote ${output}.`);
}
