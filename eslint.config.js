import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

const apps = readdirSync(new URL('apps', import.meta.url));
const forbidImports = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

/** What each library may not import. */
const LIBRARIES = {
  contracts: ['contracts', 'platform', 'seasons', 'news'],
  platform: ['seasons', 'news'],
  seasons: ['news'],
  news: ['seasons'],
};

/** A library's folders, each of which imports only those before it. */
const FOLDER_ORDER = {
  seasons: ['espn', 'documents', 'tables', 'parsers', 'runs', 'reports', 'control', 'schema'],
  news: [
    'urls',
    'listings',
    'extraction',
    'analysis',
    'outlets',
    'datasets',
    'links',
    'rendering',
    'crawling',
    'archives',
    'articles',
    'health',
    'control',
    'reports',
  ],
};

const BY_PATH = {
  regex: `(^|/)(${[...apps, ...Object.keys(LIBRARIES)].join('|')})/src/`,
  message: 'Import a library as @sluice/<library>/<folder>. Only the cli may import an app.',
};

const libraryRules = (library) => [
  BY_PATH,
  {
    regex: `^@sluice/(${LIBRARIES[library].join('|')})(/|$)`,
    message: 'Imports run one way: apps, then seasons or news, then platform, then contracts.',
  },
];

const folderRules = (library, folders, index) => [
  {
    regex: `^@sluice/${library}/(${folders.slice(index).join('|')})$`,
    message: `A folder imports only those before it: ${folders.join(', ')}.`,
  },
  {
    regex: `^(\\.\\./)+(${folders.join('|')})/`,
    message: `Import another folder as @sluice/${library}/<folder>.`,
  },
];

export default defineConfig(
  { ignores: ['**/dist', '**/node_modules', '.sluice*', 'coverage'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/*/src/**/*.ts', 'libs/*/src/**/*.ts'],
    ignores: ['apps/console/**'],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  { files: ['apps/**'], ignores: ['apps/cli/**', 'apps/*/src/main.ts'], rules: forbidImports(BY_PATH) },
  ...Object.keys(LIBRARIES).map((library) => ({
    files: [`libs/${library}/**`],
    rules: forbidImports(...libraryRules(library)),
  })),
  ...Object.entries(FOLDER_ORDER).flatMap(([library, folders]) =>
    folders.map((folder, index) => ({
      files: [`libs/${library}/src/${folder}/**`],
      rules: forbidImports(...libraryRules(library), ...folderRules(library, folders, index)),
    })),
  ),
  {
    files: ['apps/*/src/**/*.ts', 'libs/*/src/**/*.ts'],
    ignores: ['**/*-store.ts', '**/*.migration.ts', 'libs/platform/src/{database,messaging}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "CallExpression[callee.property.name='query']",
          message: "SQL lives in its table's store, a file named *-store.ts.",
        },
      ],
    },
  },
);
