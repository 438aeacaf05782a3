import { configDefaults, defineConfig } from 'vitest/config';

// `npm test` is the mode "quick": it starts no server, and leaves out the end-to-end files.
export default defineConfig(({ mode }) => ({
  resolve: { tsconfigPaths: true },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...(mode === 'quick' ? ['**/*.e2e.test.ts'] : [])],
    globalSetup: [
      'test/support/scratch-setup.js',
      ...(mode === 'quick' ? [] : ['test/support/server-setup.js']),
    ],
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
}));
