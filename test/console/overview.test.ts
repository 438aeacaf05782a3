import { describe, expect, it } from 'vitest';
import { keepsGrowing } from '../../apps/provider-api/src/overview/activity-history.js';

const samples = (depthAt, length = 30) => Array.from({ length }, (_, index) => depthAt(index));

describe('the warning about a growing queue', () => {
  it.each([
    ['grows steadily', samples((index) => 20 * index), true],
    ['grows with dips', samples((index) => 20 * index - 50 * (index % 2)), true],
    ['has grown for under two minutes', samples((index) => 20 * index, 20), false],
    ['is deep but level', samples(() => 5000), false],
    ['had one burst', samples((index) => (index > 27 ? 5000 : 0)), false],
    ['has begun to drain', samples((index) => 900 - 30 * Math.abs(index - 20)), false],
    ['grows but is shallow', samples((index) => index), false],
  ])('for a queue that %s', (_case, depths, warns) => {
    expect(keepsGrowing(depths)).toBe(warns);
  });
});
