import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

const apps = readdirSync(new URL('apps', import.meta.url));
const forbidImports = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

/** What each wing may not import. */
const WINGS = {
  contracts: ['contracts', 'platform', 'seasons', 'news'],
  platform: ['seasons', 'news'],
  seasons: ['news'],
  news: ['seasons'],
};
const PAST_A_WING = {
  regex: `(^|/)(${[...apps, ...Object.keys(WINGS)].join('|')})/src/`,
  message: 'Import a wing as @sluice/<wing>/<room>. Only the cli may import an app.',
};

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
  { files: ['apps/**'], ignores: ['apps/cli/**'], rules: forbidImports(PAST_A_WING) },
  ...Object.entries(WINGS).map(([wing, above]) => ({
    files: [`libs/${wing}/**`],
    rules: forbidImports(PAST_A_WING, {
      regex: `^@sluice/(${above.join('|')})(/|$)`,
      message: 'Imports run one way: apps, then seasons or news, then platform, then contracts.',
    }),
  })),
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
