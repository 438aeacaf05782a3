import { expect, it } from 'vitest';
import { findDataset } from '../../../dist/libs/news/src/datasets/index.js';
import { outletStates } from '../../../dist/libs/news/src/health/index.js';
import { several, useAnalysedStore } from './analysed-store.js';

const store = useAnalysedStore();
const stateIn = async (slug) =>
  (await outletStates(store.database, await findDataset(store.database, slug)))[0];

it('calls an outlet blocked whose newest stories were refused, though older ones were fetched after them', async () => {
  await store.add(
    'Refused',
    several(20, (n) => ({ url: `http://refused.test/news/old-story-${n}` })),
  );
  await store.sql(
    `UPDATE candidate_links SET fetched_at = now(), published_at = '2025-03-05' WHERE source = 'refused.test'`,
  );
  expect((await stateIn('Refused')).state).toBe('collecting');
  await store.sql(
    `INSERT INTO candidate_links (url, url_key, source, fetch_host, status, cause, reason, published_at, fetched_at)
     SELECT 'http://refused.test/' || n, 'refused ' || n, 'refused.test', 'refused.test', '403', 'forbidden', 'it answered 403',
       '2025-03-06', now() - interval '1 minute' FROM generate_series(1, 3) n`,
  );
  const { state, reason, advice, consoleAdvice } = await stateIn('Refused');
  expect([state, reason]).toEqual(['blocked', 'its 3 newest stories gave no article: it answered 403']);
  expect(advice).toContain('"sluice dataset retry Refused --source refused.test"');
  expect(consoleAdvice).toContain('"Retry failed links"');
  expect(consoleAdvice).not.toContain('sluice ');
});

it('does not call an outlet quiet that has not been visited since it was edited', async () => {
  await store.add('Edited', [{ url: 'http://edited.test/1' }]);
  await store.sql(
    `UPDATE articles SET extracted_at = now() - interval '30 days' WHERE source = 'edited.test'`,
  );
  await store.sql(
    `UPDATE sources SET last_discovered_at = now(), listing_plan = '[]' WHERE host = 'edited.test'`,
  );
  expect((await stateIn('Edited')).state).toBe('quiet');
  await store.sql(
    `UPDATE sources SET updated_at = now() + interval '1 second', listing_plan = NULL WHERE host = 'edited.test'`,
  );
  expect(await stateIn('Edited')).toMatchObject({
    state: 'new',
    reason: 'it has not been visited since it was edited',
  });
});
