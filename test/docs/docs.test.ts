import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProgram } from '../../apps/cli/src/program.js';
import { ROOT } from '../support/cli.js';

const filesIn = (folder, ending) =>
  readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(ending) && !file.includes('node_modules'))
    .map((file) => path.join(folder, file));
const read = (file) => readFileSync(path.join(ROOT, file), 'utf8');
const PAGES = ['README.md', 'CHANGELOG.md', 'models/README.md', ...filesIn('docs', '.md')];

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const leavesOf = (command) => (command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command]);

describe('the docs', () => {
  it.each(PAGES)('%s links only to what exists', (page) => {
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      return !existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it('can all be reached from the README', () => {
    const readme = read('README.md');
    expect(filesIn('docs', '.md').filter((page) => !readme.includes(`](${page}`))).toEqual([]);
  });

  it('show only commands and flags that exist', () => {
    const shown = PAGES.flatMap((page) =>
      [...read(page).matchAll(/(?:`|npx |^[ $]*|\| |\d )sluice ([a-z][^`#|>\n]*)/gm)].map(([, line]) => line),
    );
    const wrong = shown.filter((line) => {
      const words = line.trim().split(/\s+/);
      let command = createProgram();
      while (command?.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
        const name = words.shift();
        command = command.commands.find((candidate) => candidate.name() === name);
      }
      const flags = line.match(/(?<=\s|\[)--[a-z-]+/g) ?? [];
      return (
        !command ||
        flags.some((flag) => flag !== '--help' && !command.options.some(({ long }) => long === flag))
      );
    });
    expect(shown.length).toBeGreaterThan(50);
    expect(wrong).toEqual([]);
  });

  it('list every variable', () => {
    const source = [...filesIn('apps', '.ts'), ...filesIn('libs', '.ts')].map(read).join('\n');
    const variables = [...source.matchAll(/@Env\('(\w+)'/g)].map(([, name]) => name);
    expect(variables.length).toBeGreaterThan(30);
    expect(
      variables.filter((name) => !read('docs/reference/configuration.md').includes(`\`${name}\``)),
    ).toEqual([]);
  });
});

describe('every command', () => {
  it('has --json and an example in its help', () => {
    const lacking = leavesOf(createProgram()).filter((command) => {
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
      return !help.includes('--json') || !/Example:\n.*sluice /.test(help);
    });
    expect(lacking.map((command) => command.name())).toEqual([]);
  });
});
