// docs/reference/commands.md, from the commands' own help.
import { createProgram } from '../dist/apps/cli/src/program.js';

const cell = (text) => text.replace(/[|<]/g, '\\$&');
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
const leavesOf = (command) => (command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command]);

function exampleOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return /\nExample:\n +(.*)/.exec(help)[1];
}

function section(command) {
  const help = command.createHelp();
  const flags = help
    .visibleOptions(command)
    .filter(({ long }) => !['--json', '--help'].includes(long))
    .map(
      (option) => `| \`${option.flags.replaceAll('|', '\\|')}\` | ${cell(help.optionDescription(option))} |`,
    );
  const usage = `${pathOf(command)} ${command.usage().replace('[options]', '')}`.replace(/ +/g, ' ').trim();
  return [
    `## ${pathOf(command)}`,
    `\`${usage}\`: ${command.description()}.`,
    `\`\`\`sh\n${exampleOf(command)}\n\`\`\``,
    ...(flags.length > 0 ? [['| Flag | Meaning |', '| --- | --- |', ...flags].join('\n')] : []),
  ].join('\n\n');
}

export const commandReference = () => leavesOf(createProgram()).map(section).join('\n\n');
