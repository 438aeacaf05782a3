import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

// This code runs from libs/ in tests, and from dist/ when built or bundled, so the depth varies.
function findPackageRoot(): string {
  let folder = fileURLToPath(new URL('.', import.meta.url));
  while (!existsSync(path.join(folder, 'package.json'))) folder = path.dirname(folder);
  return path.resolve(folder);
}

/** The folder that holds package.json, models/ and deploy/. */
export const PACKAGE_ROOT = findPackageRoot();

export const VERSION = (
  JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string }
).version;
