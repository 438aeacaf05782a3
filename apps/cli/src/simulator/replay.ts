import { stopSignal } from '@sluice/platform/work';
import { once } from 'node:events';
import { startReplay } from '../../../simulator/src/index.js';
import { printNote, printResult } from '../command-kit.js';
import type { SimulateOptions } from './simulate.js';

export async function replay(file: string, options: SimulateOptions): Promise<void> {
  const stop = stopSignal();
  const { url, outlet, close } = await startReplay(file, options.port, options.host);
  printResult(
    options,
    { url, archiveUrl: url, outlets: outlet ? [outlet] : [] },
    () => `Replaying ${file} at ${url}`,
  );
  const variables = ['ESPN', 'WAYBACK', 'COMMONCRAWL']
    .map((service) => `${service}_BASE_URL=${url}`)
    .join(' ');
  const command = outlet
    ? `SLUICE_ALLOW_PRIVATE_HOSTS=${options.host} sluice doctor --live --outlet ${outlet}`
    : 'sluice doctor --live';
  printNote(`Try, with the --sport and --season of the recording: ${variables} ${command}`);
  if (!stop.aborted) await once(stop, 'abort');
  await close();
}
