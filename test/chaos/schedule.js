import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../dist/apps/simulator/src/random.js';

/**
 * Injects faults in a seeded order. They are spread over the season's progress, from 0 to 1, and not over
 * time, so they meet work on a machine of any speed. While the season stands still, they go on every
 * `maxWaitMs`. Gives the names of those that took effect.
 */
export async function injectFaults({ profile, faults, seed, progress, say }) {
  const random = new Random(seed, 'schedule');
  const plan = Object.entries(profile.faults)
    .flatMap(([name, count]) => Array.from({ length: count }, () => ({ name, at: random.next() })))
    .sort((a, b) => a.at - b.at);
  const [lanes, injected, errors] = [{}, [], []];

  for (const [index, { name, at }] of plan.entries()) {
    const deadline = Date.now() + profile.maxWaitMs;
    while (progress() < at && Date.now() < deadline) await sleep(20);
    const { lane, inject } = faults[name];
    const take = async () => {
      say(`${index + 1}/${plan.length} ${name}, at ${Math.round(100 * progress())}% of the season`);
      if ((await inject(new Random(seed, `fault ${index}`))) !== false) injected.push(name);
    };
    lanes[lane] = Promise.resolve(lanes[lane])
      .then(take)
      .catch((error) => errors.push(error));
  }
  await Promise.all(Object.values(lanes));
  if (errors.length > 0) throw new AggregateError(errors, 'A fault could not be injected');
  return injected;
}
