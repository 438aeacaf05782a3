import { describe, expect, it, onTestFinished } from 'vitest';
import { createDeployment, MODES } from '../../support/deployment.js';
import { filler, storeArticles } from './stored-articles.js';

// An outlet's own town counts double, but only in a story that it wrote.
const TEXT = `Crews in Bolivar repaired the bridge. ${filler(1, 100)} They had come from Rolla. ${filler(2, 100)}`;
const copy = (outlet, day) => ({
  url: `http://${outlet}.test/bridge`,
  publishedAt: `2025-03-${day}T15:00:00Z`,
  title: 'Bridge opens again',
  text: TEXT,
});

describe(`a copy whose origin comes later, ${MODES.at(-1)}`, () => {
  it('is placed again as a reprint, and again when the origin is deleted', async () => {
    const sluice = await createDeployment(MODES.at(-1));
    onTestFinished(() => sluice.close());
    await sluice.up('provider-api');
    const [id] = await storeArticles(sluice.sql, 'Mizzou', [copy('courier', 12)]);
    await sluice.sql(`UPDATE sources SET city = 'Rolla', state = 'MO'`);
    const processed = async () => {
      await sluice.json(['process', '--until-idle']);
      return sluice.sql('SELECT originality, locality, place_name FROM articles WHERE id = $1', [id]);
    };
    const asOriginal = [{ originality: 'original', locality: 'local', place_name: 'Rolla' }];
    expect(await processed()).toEqual(asOriginal);

    const [origin] = await storeArticles(sluice.sql, 'Mizzou', [copy('herald', 10)]);
    expect(await processed()).toEqual([{ originality: 'reprint', locality: 'state', place_name: 'Bolivar' }]);

    await sluice.sql('DELETE FROM articles WHERE id = $1', [origin]);
    expect(await processed()).toEqual(asOriginal);
  });
});
