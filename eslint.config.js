import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

const apps = readdirSync(new URL('apps', import.meta.url));
const forbidImports = (regex, message) => ({
  'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
});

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
  {
    files: ['apps/**', 'libs/**'],
    ignores: ['apps/cli/**'],
    rules: forbidImports(
      `(^|/)(${apps.join('|')})/src/|(^|/)libs/`,
      'Import libs as @sluice/<name>. Only the cli may import an app.',
    ),
  },
  {
    files: ['libs/contracts/**'],
    rules: forbidImports(
      '^@sluice/|/src/',
      'The contracts are packed alone, so they depend on no other lib.',
    ),
  },
);
