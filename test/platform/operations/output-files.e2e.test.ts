import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createDeployment, MODES, scratchFolder } from '../../support/deployment.js';
import { mountSmallDisk } from '../../support/small-disk.js';
import { until } from '../../support/until.js';

const OWN_LIST = 'name,url\nGazette,https://gazette.example\n';

let sluice;
beforeAll(async () => {
  sluice = await createDeployment(MODES.at(-1));
  await sluice.json(['sql', `INSERT INTO datasets (slug) VALUES ('Any')`]);
});
afterAll(() => sluice?.close());

it.each([
  ['sample', '--dataset', 'Any', '--output'],
  ['simulate', '--port', '0', '--source-list'],
])('sluice %s leaves a file that people fill in', async (...command) => {
  const file = path.join(scratchFolder(), 'mine.csv');
  writeFileSync(file, OWN_LIST);
  expect(await sluice.run([...command, file])).toMatchObject({
    code: 1,
    stderr: `error: ${file} exists. Name another file, or add --force to replace it.\n`,
  });
  expect(readFileSync(file, 'utf8')).toBe(OWN_LIST);
});

it('the simulator replaces a list of its own', async () => {
  const file = path.join(scratchFolder(), 'outlets.csv');
  for (const outlets of [1, 2]) {
    const simulator = sluice.spawn([
      'simulate',
      '--port',
      '0',
      '--outlets',
      `${outlets}`,
      '--source-list',
      file,
    ]);
    await until(() => simulator.stdout || simulator.code !== undefined);
    await simulator.stop();
    expect(readFileSync(file, 'utf8').trimEnd().split('\n')).toHaveLength(1 + outlets);
  }
});

it('says in one sentence that the disk is full, and leaves no file', async ({ onTestFinished, skip }) => {
  const folder = scratchFolder();
  const disk = mountSmallDisk(folder) ?? skip('Only root on Linux can mount a small disk.');
  onTestFinished(disk.unmount);
  writeFileSync(path.join(folder, 'other'), 'x');
  disk.fill();
  const file = path.join(folder, 'output.csv');
  for (const command of [['backup'], ['export', 'articles', '--dataset', 'Any', '--output']]) {
    expect(await sluice.run([...command, file])).toMatchObject({
      code: 1,
      stderr: `error: Cannot write ${file}: ENOSPC: no space left on device, write\n`,
    });
  }
  expect(readdirSync(folder)).toEqual(['other']);
});
