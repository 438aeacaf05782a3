import type { Command } from 'commander';
import { defineCommand, type JsonOption } from '../command-kit.js';
import { inspectGroup } from '../inspect/inspect-group.js';

export function addArticleCommands(program: Command): void {
  defineCommand(
    inspectGroup(program),
    'text',
    'Label JSON lines {title, text} from stdin, and find their entities',
    `echo '{"title": "School board raises teacher pay", "text": "Jane Doe voted no."}' | sluice inspect text`,
  ).action(async (options: JsonOption) => (await import('./inspect-text.js')).inspectText(options));
}
