/** How gently a site is treated, in seconds. */
export interface Pace {
  interRequestMin: number;
  interRequestMax: number;
  batchSleepSeconds: number;
  captchaBackoffBase: number;
  captchaBackoffMax: number;
}

/** What a host's recent answers have taught. It is stored with the host, so every worker shares it. */
export interface HostCondition {
  /** Added to every gap while the host struggles. */
  slowdownMs: number;
  /** A slow-moving average of the time to an answer. */
  usualLatencyMs: number | null;
  failuresInRow: number;
  blocksInRow: number;
}

export type Signal =
  | { kind: 'answered'; latencyMs: number }
  /** A 429, a 5xx, or no answer. */
  | { kind: 'strained' }
  | { kind: 'blocked'; evidence: string };

const MIN_SLOWDOWN_MS = 250;
const MIN_SLOWDOWN_CEILING_MS = 4000;
const RECOVERY_FACTOR = 0.6;
const LATENCY_NOISE_MS = 200;

/** Slows down at once and recovers by steps. Only a good answer speeds up, since errors come back fast. */
export function adapt(condition: HostCondition, signal: Signal, pace: Pace): HostCondition {
  if (signal.kind === 'blocked') return { ...condition, blocksInRow: condition.blocksInRow + 1 };
  const ceilingMs = Math.max(8000 * pace.interRequestMax, MIN_SLOWDOWN_CEILING_MS);
  if (signal.kind === 'strained') {
    const slowdownMs = Math.max(2 * condition.slowdownMs, 1000 * pace.interRequestMax, MIN_SLOWDOWN_MS);
    return {
      ...condition,
      slowdownMs: Math.min(slowdownMs, ceilingMs),
      failuresInRow: condition.failuresInRow + 1,
    };
  }
  const usualMs = condition.usualLatencyMs ?? signal.latencyMs;
  const isRising = signal.latencyMs > 2 * usualMs + LATENCY_NOISE_MS;
  const easedMs = condition.slowdownMs < MIN_SLOWDOWN_MS / 5 ? 0 : condition.slowdownMs * RECOVERY_FACTOR;
  return {
    slowdownMs: isRising ? Math.min(Math.max(condition.slowdownMs, signal.latencyMs), ceilingMs) : easedMs,
    usualLatencyMs: 0.9 * usualMs + 0.1 * signal.latencyMs,
    failuresInRow: 0,
    blocksInRow: condition.blocksInRow,
  };
}

export interface GapInput {
  pace: Pace;
  crawlDelayMs: number;
  slowdownMs: number;
  /** How long the request took to be answered. */
  latencyMs: number;
  /** From 0 to 1. */
  random: number;
}

/**
 * The wait from one request's answer to the next request. The answer proves that the host has seen the
 * request, so the minimum counts from there; the random part of the gap runs while the answer is awaited.
 */
export function gapAfterAnswerMs({ pace, crawlDelayMs, slowdownMs, latencyMs, random }: GapInput): number {
  const drawnMs = 1000 * (pace.interRequestMin + random * (pace.interRequestMax - pace.interRequestMin));
  return Math.max(drawnMs - latencyMs, 1000 * pace.interRequestMin, crawlDelayMs) + slowdownMs;
}
