// Writes the documents that come from the built code. With --check, fails if one is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { stringify } from 'yaml';
import { asyncApiDocument } from './async-api.js';
import { commandReference } from './command-reference.js';
import { lifecycleTables, ownershipTable } from './internals-tables.js';
import { openApiDocument } from './open-api/document.js';
import { retryTables } from './retry-tables.js';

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
  'docs/openapi.json': `${JSON.stringify(await openApiDocument(), null, 2)}\n`,
  'docs/asyncapi.yaml': stringify(asyncApiDocument(), { aliasDuplicateObjects: false }),
  'docs/reference/commands.md': await withSections('docs/reference/commands.md', {
    commands: commandReference(),
  }),
  'docs/reference/internals.md': await withSections('docs/reference/internals.md', {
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
