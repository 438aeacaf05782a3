import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns it. */
export async function until(check, { what = check.toString(), timeoutMs = 120_000, everyMs = 100 } = {}) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await sleep(everyMs);
  }
}
