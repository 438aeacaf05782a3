import { ESLint } from 'eslint';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
  path.join(ROOT, 'tsconfig.json'),
  {},
  ts.sys,
);
const cache = ts.createModuleResolutionCache(ROOT, String, options);
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => /^(\.|@sluice)/.test(fileName))
    .map(
      ({ fileName }) =>
        ts.resolveModuleName(fileName, file, options, ts.sys, cache).resolvedModule.resolvedFileName,
    );

it('has no cycle of imports, types included', () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file))
      cycles.push(
        [...trail.slice(trail.indexOf(file)), file].map((step) => path.relative(ROOT, step)).join(' → '),
      );
    else if (!done.has(file)) {
      for (const next of importsOf(file)) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of fileNames) visit(file, []);
  expect(cycles).toEqual([]);
  expect(done.size).toBeGreaterThan(300);
});

it.each([
  ['libs/platform/src/work/a.ts', "import '@sluice/news/datasets';", 'Imports run one way'],
  ['libs/news/src/links/a.ts', "import '@sluice/seasons/runs';", 'Imports run one way'],
  ['libs/seasons/src/a.ts', "import '../../news/src/links/index.js';", 'Import a library as'],
  ['libs/seasons/src/tables/a.ts', "import '@sluice/seasons/runs';", 'only those before it'],
  ['libs/seasons/src/runs/a.ts', "import '../tables/index.js';", 'Import another folder as'],
  ['apps/espn-fetcher/src/a.ts', "import '../../season-producer/src/main.js';", 'Only the cli'],
  ['apps/espn-fetcher/src/a.ts', "void globalThis.sql.query('SELECT 1');", 'SQL lives in'],
])('has lint refuse, in %s, %s', async (filePath, code, message) => {
  const lint = new ESLint({
    cwd: ROOT,
    overrideConfig: { languageOptions: { parserOptions: { project: false } } },
    ruleFilter: ({ ruleId }) => ruleId.startsWith('no-restricted'),
  });
  const [{ messages }] = await lint.lintText(code, { filePath });
  expect(messages.map((found) => found.message)).toEqual([expect.stringContaining(message)]);
});
