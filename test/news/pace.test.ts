import { paceForHost } from '@sluice/news/crawling';
import { adapt, gapAfterAnswerMs } from '@sluice/platform/pacing';
import fc from 'fast-check';
import { expect, it } from 'vitest';

const MIZZOU = {
  interRequestMin: 5,
  interRequestMax: 15,
  batchSleepSeconds: 30,
  captchaBackoffBase: 1800,
  captchaBackoffMax: 7200,
};
const LEHIGH = {
  interRequestMin: 90,
  interRequestMax: 180,
  batchSleepSeconds: 420,
  captchaBackoffBase: 7200,
  captchaBackoffMax: 21_600,
};
const CALM = { slowdownMs: 0, usualLatencyMs: 100, failuresInRow: 0, blocksInRow: 0 };
const answered = (latencyMs) => ({ kind: 'answered', latencyMs });
const after = (signals) => signals.reduce((condition, signal) => adapt(condition, signal, MIZZOU), CALM);

it('lets an override replace the pace of a lone dataset, and only slow a shared host', () => {
  const override = { interRequestMin: 1, interRequestMax: 200 };
  expect(paceForHost([LEHIGH], override)).toEqual({ ...LEHIGH, ...override });
  expect(paceForHost([MIZZOU, LEHIGH], override)).toEqual({ ...LEHIGH, interRequestMax: 200 });
});

it('slows on errors and rising latency, and recovers by steps', () => {
  const strained = { kind: 'strained' };
  expect([1, 2, 9].map((count) => after(Array(count).fill(strained)).slowdownMs)).toEqual([
    15_000, 30_000, 120_000,
  ]);
  expect([150, 2000].map((latencyMs) => after([answered(latencyMs)]).slowdownMs)).toEqual([0, 2000]);
  expect(after([strained, answered(100)]).slowdownMs).toBe(9000);
  expect(after([strained, ...Array(20).fill(answered(100))]).slowdownMs).toBe(0);
});

it('never gives a gap below the minimum or the crawl delay, whatever has happened', () => {
  const signal = fc.oneof(fc.constant({ kind: 'strained' }), fc.nat(30_000).map(answered));
  fc.assert(
    fc.property(
      fc.array(signal),
      fc.nat(20_000),
      fc.nat(30_000),
      fc.nat(100),
      (signals, crawlDelayMs, latencyMs, percent) => {
        const { slowdownMs } = after(signals);
        const gapMs = gapAfterAnswerMs({
          pace: MIZZOU,
          crawlDelayMs,
          slowdownMs,
          latencyMs,
          random: percent / 100,
        });
        expect(gapMs).toBeGreaterThanOrEqual(Math.max(5000, crawlDelayMs));
        expect(gapMs).toBeLessThanOrEqual(Math.max(15_000, crawlDelayMs) + slowdownMs);
      },
    ),
    { seed: 1 },
  );
});
