import { execFile } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { ROOT, spawnSluice } from '../support/cli.js';
import { createDeployment, MODES, scratchFolder } from '../support/deployment.js';
import { freePort } from '../support/private-servers.js';
import { until } from '../support/until.js';

/** Runs a tutorial's commands in an empty folder. Its first block is the simulator, in a terminal of its own. */
async function follow(page, onTestFinished) {
  const text = readFileSync(path.join(ROOT, 'docs/tutorials', page), 'utf8').replaceAll(
    '4010',
    String(await freePort()),
  );
  const [simulate, ...steps] = [...text.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block.trim());
  const [cwd, bin] = [scratchFolder(), scratchFolder()];
  symlinkSync(path.join(ROOT, 'bin/sluice.js'), path.join(bin, 'sluice'));
  const simulator = spawnSluice(simulate.split(' ').slice(1), { cwd });
  // An embedded store takes seconds to open for each command, so a server stands in where there is one.
  const sluice = await createDeployment(MODES.at(-1));
  onTestFinished(() => Promise.all([simulator.stop(), sluice.close()]));
  await until(() => simulator.stdout.includes('\n'));
  const env = {
    ...sluice.env,
    PATH: [bin, path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
  };
  const { stdout } = await promisify(execFile)('bash', ['-ec', steps.join('\n')], { cwd, env });
  return { stdout, file: (name) => path.join(cwd, name) };
}

it("the analyst's tutorial ends with answers and files", async ({ onTestFinished }) => {
  const { stdout, file } = await follow('season.md', onTestFinished);
  expect(stdout).toMatch(/verified/i);
  expect(stdout).toMatch(/team +wins +losses\n(.+ \d+ +\d+\n){3}/);
  expect(stdout).toMatch(/athlete +team +yards\n(.+ \d+\n){3}/);
  expect(existsSync(file('season-2023/standings.parquet'))).toBe(true);
});

it("the researcher's tutorial ends with a report by county", async ({ onTestFinished }) => {
  const { stdout, file } = await follow('county-report.md', onTestFinished);
  expect(stdout).toMatch(/Missouri: \d+ stories, \d+% original.* 8 of 8 outlets have no gap/);
  expect(readFileSync(file('missouri.html'), 'utf8')).toContain('Counties (115)');
  expect(readFileSync(file('missouri.csv'), 'utf8').split('\n')[0].split(',')).not.toContain('text');
  expect(existsSync(file('missouri.codebook.md'))).toBe(true);
});
