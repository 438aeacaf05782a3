// Writes the documents that come from the built code. With --check, fails if one is stale.
import { NestFactory } from '@nestjs/core';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { stringify } from 'yaml';
import { modulesOf } from '../dist/apps/cli/src/service-catalog.js';
import { openApiDocument } from '../dist/apps/provider-api/src/http/configure-api.js';
import { CoreModule } from '../dist/libs/platform/src/runtime/index.js';
import { lifecycleTables, ownershipTable } from './architecture-tables.js';
import { asyncApiDocument } from './async-api.js';
import { retryTables } from './retry-tables.js';

// A preview reads the modules without making their providers, so it needs no database.
const imports = [CoreModule.on({}, []), ...(await modulesOf(['provider-api']))];
const app = await NestFactory.create(
  { module: class Preview {}, imports },
  { preview: true, logger: ['error'] },
);

/** Replaces what stands between a page's `<!-- name -->` and `<!-- /name -->`. */
async function withSections(name, sections) {
  const file = new URL(`../${name}`, import.meta.url);
  const text = readFileSync(file, 'utf8').replace(
    /<!-- (\w+) -->.*?<!-- \/\1 -->/gs,
    (_, section) => `<!-- ${section} -->\n\n${sections[section]}\n\n<!-- /${section} -->`,
  );
  return format(text, { ...(await resolveConfig(file)), parser: 'markdown' });
}

const documents = {
  'docs/reference/retries.md': await withSections('docs/reference/retries.md', retryTables()),
  'docs/openapi.json': `${JSON.stringify(openApiDocument(app), null, 2)}\n`,
  'docs/asyncapi.yaml': stringify(asyncApiDocument(), { aliasDuplicateObjects: false }),
  'docs/architecture.md': await withSections('docs/architecture.md', {
    stores: ownershipTable(),
    lifecycles: await lifecycleTables(),
  }),
};

for (const [name, text] of Object.entries(documents)) {
  const file = new URL(`../${name}`, import.meta.url);
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${name} is stale. Run "npm run docs:generate".`);
    process.exitCode = 1;
  }
}
