import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { SERVICE_NAMES } from '../../apps/cli/src/service-catalog.js';
import { ROOT } from '../support/cli.js';
import { createDeployment, MODES } from '../support/deployment.js';
import { until } from '../support/until.js';

const { projects } = JSON.parse(readFileSync(path.join(ROOT, 'nest-cli.json'), 'utf8'));

it('runs each service from the file that "nest start" runs, side by side on one store', async ({
  onTestFinished,
}) => {
  const sluice = await createDeployment(MODES.at(-1));
  await sluice.json(['migrate']);
  const children = SERVICE_NAMES.map((name) =>
    spawn(process.execPath, [path.join(ROOT, 'dist', projects[name].sourceRoot, projects[name].entryFile)], {
      env: { ...sluice.env, LOG_LEVEL: 'error' },
      stdio: 'inherit',
    }),
  );
  const exits = Promise.all(children.map((child) => once(child, 'exit')));
  onTestFinished(() => (children.forEach((child) => child.kill('SIGKILL')), sluice.close()));

  const running = async () =>
    (await sluice.sql('SELECT service FROM service_instances ORDER BY 1')).map(({ service }) => service);
  await until(async () => (await running()).length === SERVICE_NAMES.length, { everyMs: 1000 });
  expect(await running()).toEqual(SERVICE_NAMES.toSorted());
  for (const child of children) child.kill();
  expect((await exits).map(([code]) => code)).toEqual(SERVICE_NAMES.map(() => 0));
});
