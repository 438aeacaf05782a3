// Writes the OpenAPI and AsyncAPI documents from the built code. With --check, fails if either is stale.
import { NestFactory } from '@nestjs/core';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { modulesOf } from '../dist/apps/cli/src/service-catalog.js';
import { openApiDocument } from '../dist/apps/provider-api/src/http/configure-api.js';
import { CoreModule } from '../dist/libs/platform/src/runtime/index.js';
import { asyncApiDocument } from './async-api.js';

// A preview reads the modules without making their providers, so it needs no database.
const imports = [CoreModule.on({}, []), ...(await modulesOf(['provider-api']))];
const app = await NestFactory.create(
  { module: class Preview {}, imports },
  { preview: true, logger: ['error'] },
);

const documents = {
  'docs/openapi.json': `${JSON.stringify(openApiDocument(app), null, 2)}\n`,
  'docs/asyncapi.yaml': stringify(asyncApiDocument(), { aliasDuplicateObjects: false }),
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
