import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { tsconfigPaths: true },
  server: { proxy: { '/api': 'http://127.0.0.1:3000' } },
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    // The console takes only constants from the contracts, so their validators stay out of the bundle.
    rolldownOptions: { treeshake: { moduleSideEffects: (id) => /[\\/]console[\\/]|preact/.test(id) } },
  },
});
