// Node spends over a second on the two thousand files behind a command, so `sluice` runs from a bundle of them.
import path from 'node:path';
import { build } from 'vite';

const UNBUNDLED = [
  // These read files that lie beside their code.
  '@bokuweb/zstd-wasm',
  '@electric-sql/pglite',
  'playwright-core',
  'swagger-ui-dist',
  'thread-stream',
];

/** Bundles the compiled command and its analysis thread into `dist/bundle`, with the licences of what it takes in. */
export function bundleCommand(dist) {
  const entry = (file) => path.join(dist, 'apps', file);
  return build({
    configFile: false,
    root: path.dirname(dist),
    logLevel: 'warn',
    ssr: { noExternal: true, external: UNBUNDLED },
    build: {
      ssr: true,
      target: 'node20',
      outDir: path.join(dist, 'bundle'),
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: [entry('cli/src/main.js'), entry('article-processor/src/analysis/thread-main.js')],
        // Nest and TypeORM tell classes apart by their names.
        output: { keepNames: true, comments: false, chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
}
