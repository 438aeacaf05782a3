import { execFile } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { ROOT, spawnSluice } from '../support/cli.js';
import { createDeployment, MODES, scratchFolder } from '../support/deployment.js';
import { freePort } from '../support/private-servers.js';
import { until } from '../support/until.js';

/** Runs a tutorial's commands in an empty folder. The simulator runs beside them, as in a terminal of its own. */
async function follow(page, onTestFinished) {
  const text = readFileSync(path.join(ROOT, 'docs/tutorials', page), 'utf8').replaceAll(
    '4010',
    String(await freePort()),
  );
  const blocks = [...text.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block.trim());
  const simulate = blocks.find((block) => block.startsWith('sluice simulate'));
  const steps = blocks.filter((block) => block !== simulate);
  const [cwd, bin] = [scratchFolder(), scratchFolder()];
  symlinkSync(path.join(ROOT, 'bin/sluice.js'), path.join(bin, 'sluice'));
  const simulator = simulate && spawnSluice(simulate.split(' ').slice(1), { cwd });
  // An embedded store takes seconds to open for each command, so a server stands in where there is one.
  const sluice = await createDeployment(MODES.at(-1));
  onTestFinished(() => Promise.all([simulator?.stop(), sluice.close()]));
  if (simulator) await until(() => simulator.stdout.includes('\n'));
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

it('the tutorial on collecting ends with the six outlets proved that date their stories', async ({
  onTestFinished,
}) => {
  const { stdout } = await follow('collect-outlets.md', onTestFinished);
  expect(stdout).toContain('6 of 8 outlets are proved complete');
});

it("the researcher's tutorial goes from a corpus to a report with intervals and a trend", async ({
  onTestFinished,
}) => {
  const { stdout, file } = await follow('county-report.md', onTestFinished);
  expect(stdout).toContain('The shares are uncorrected');
  expect(stdout).toMatch(/Missouri: 480 stories, \d+% \(\d+–\d+\) original, \d+% \(\d+–\d+\) local/);
  expect(stdout).toMatch(/^Prairie Media Group +3 +180 +unknown/m);
  expect(stdout).toMatch(/^2025-03-01 +\d+ +\d+ \([\d.]+%\) +\d+ \([\d.]+%\) +unknown$/m);
  expect(readFileSync(file('missouri.html'), 'utf8')).toContain('Shares with their intervals');
  expect(readFileSync(file('missouri.html'), 'utf8')).toContain('Counties (115)');
  expect(readFileSync(file('missouri.csv'), 'utf8').split('\n')[0].split(',')).not.toContain('text');
  expect(existsSync(file('missouri.codebook.md'))).toBe(true);
});
