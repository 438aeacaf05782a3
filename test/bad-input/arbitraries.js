import fc from 'fast-check';

export const SEEDED = { seed: 7, numRuns: 300 };

export const check = (...parts) => fc.assert(fc.property(...parts), SEEDED);

const AWKWARD = [
  null,
  true,
  '',
  ' ',
  '\0',
  '\uD800',
  '7 ?/..',
  '-2',
  'x'.repeat(9000),
  1e300,
  2 ** 31,
  -0.5,
  [],
  {},
  [[]],
];

/** Any JSON value, often one that a column, a key or an address cannot take as it is. */
export const anyJson = fc.oneof(fc.constantFrom(...AWKWARD), fc.jsonValue({ maxDepth: 2 }));

/** Text made of these pieces, with a little noise between them. */
export const soupOf = (pieces, maxLength = 12) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 5 },
        fc.string({ unit: 'binary', maxLength: 3 }),
      ),
      {
        maxLength,
        size: 'max',
      },
    )
    .map((parts) => parts.join(''));

/** The result of `work`, or nothing if it refuses with one of these errors. Any other error is a fault. */
export function unlessRefused(work, ...refusals) {
  try {
    return work();
  } catch (error) {
    if (refusals.some((type) => error instanceof type)) return undefined;
    throw error;
  }
}
