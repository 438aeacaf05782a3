import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Makes the folder that holds every test's files, and removes it after the run. */
export default function setUp() {
  const scratch = mkdtempSync(path.join(os.tmpdir(), 'sluice-test-'));
  process.env.SLUICE_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
