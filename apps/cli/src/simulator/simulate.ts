import {
  type EspnSimulatorOptions,
  type FaultRule,
  type Faults,
  type Gap,
  SIZES,
  startEspnSimulator,
} from '../../../simulator/src/index.js';
import { type JsonOption, printNote, printResult } from '../command-kit.js';

export interface SimulateOptions extends JsonOption {
  port: number;
  host: string;
  seed: number;
  size: keyof typeof SIZES;
  teams?: number;
  games?: number;
  venues?: number;
  athletes?: number;
  now?: string;
  maxPageSize?: number;
  espnDocuments?: string;
  latencyMs?: number;
  rateLimit?: number;
  faultRate?: number;
  faultKinds?: Faults['kinds'];
  fault?: string[];
  gap?: string[];
}

// The simulator checks the values, and names the allowed ones.
function faultRule(text: string): FaultRule {
  const [kind, times, ...path] = text.split(':');
  return { kind, times: times ? Number(times) : undefined, path: path.join(':') } as FaultRule;
}

function gap(text: string): Gap {
  const [kind, mode, id] = text.split(':');
  return { kind, mode: mode || undefined, id } as Gap;
}

function espnOptions(options: SimulateOptions): EspnSimulatorOptions {
  const { port, host, seed, now, maxPageSize } = options;
  const size = { ...SIZES[options.size] };
  for (const key of ['teams', 'games', 'venues', 'athletes'] as const) size[key] = options[key] ?? size[key];
  return {
    port,
    host,
    seed,
    size,
    now,
    maxPageSize,
    documentsDirectory: options.espnDocuments,
    gaps: options.gap?.map(gap),
    faults: {
      latencyMs: options.latencyMs,
      requestsPerSecond: options.rateLimit,
      rate: options.faultRate,
      kinds: options.faultKinds,
      rules: options.fault?.map(faultRule),
    },
  };
}

export async function simulate(options: SimulateOptions): Promise<void> {
  const espn = await startEspnSimulator(espnOptions(options));
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  printResult(options, { url: espn.url }, ({ url }) => `Simulated ESPN: ${url}`);
  printNote(`Try: ESPN_BASE_URL=${espn.url} ESPN_REQUESTS_PER_SECOND=100 sluice source 2023 --wait`);
  await interrupted;
  await espn.close();
}
