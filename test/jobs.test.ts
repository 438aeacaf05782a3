// One pass through each job by the command, on the embedded store.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { NewsSimulator } from '../dist/apps/simulator/src/index.js';
import { createNewsDeployment, UNPACED } from './news/support.js';
import { createSeasons, TINY } from './seasons/harness.js';
import { scratchFolder } from './support/deployment.js';

it('sources a season, and gives its scores', async () => {
  const { sluice, espn, close } = await createSeasons('embedded', { simulator: { size: TINY } });
  onTestFinished(close);
  await sluice.json(['source', '2023', '--detail', 'summary', '--wait']);
  const played = espn.truth('FootballNcaa', 2023, 'Fbs').games.filter(({ completed }) => completed);
  const stored = await sluice.json([
    'sql',
    'SELECT id FROM games WHERE home_score + away_score > 0 ORDER BY id',
  ]);
  expect(stored.map(({ id }) => String(id))).toEqual(played.map(({ id }) => String(id)).sort());
});

it("collects some outlets' stories, and reports them", async () => {
  const news = await NewsSimulator.start({ outlets: 2, articles: 4 });
  const sluice = await createNewsDeployment('embedded');
  onTestFinished(() => Promise.all([news.close(), sluice.close()]));
  const list = path.join(scratchFolder(), 'outlets.csv');
  writeFileSync(list, news.sourceList());
  await sluice.json(['dataset', 'import', 'Mizzou', list]);
  const env = {
    ...UNPACED,
    ENABLE_DISCOVERY: 'true',
    ENABLE_VERIFICATION: 'true',
    ENABLE_EXTRACTION: 'true',
  };
  await sluice.json(['process', '--until-idle'], { env });
  const { totals } = await sluice.json(['report', '--dataset', 'Mizzou']);
  expect(totals).toMatchObject({ stories: 8, originalLocal: 8, collection: 'complete' });
});
